//! The kernel that one solver last made. Its planes take a while to allocate.

use super::plan::Plan;
use super::planes::Kernel;
use crate::model::{Backend, Layout};
use crate::vector;

#[derive(Default)]
pub(super) struct KernelCache(Option<(Layout, Box<dyn Kernel>)>);

impl KernelCache {
    /// Also returns the patience of the planes.
    pub fn get(
        &mut self,
        backend: Backend,
        plan: &Plan<'_>,
        layout: &Layout,
    ) -> (&mut dyn Kernel, u64) {
        let (spec, patience) = plan.on_planes(layout);
        self.0.take_if(|(known, _)| !known.is_same(layout));
        let (_, kernel) = self.0.get_or_insert_with(|| {
            (layout.clone(), vector::run(backend, &spec).expect("the route checked the back end"))
        });
        (&mut **kernel, patience)
    }
}
