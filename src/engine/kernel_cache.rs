//! The kernel that one solver last made. Its planes take a while to allocate.

use super::plan::Plan;
use super::planes::{self, Kernel};
use crate::model::{Backend, Layout};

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
        let (recipe, patience) = plan.on_planes(layout);
        self.0.take_if(|(known, _)| !known.is_same(layout));
        let (_, kernel) = self.0.get_or_insert_with(|| {
            let kernels = planes::kernels(backend).expect("the route checked the back end");
            (layout.clone(), (kernels.build)(&recipe))
        });
        (&mut **kernel, patience)
    }
}
