//! The kernels that one solver has made. Their planes take a while to allocate.

use super::plan::Plan;
use super::planes::{self, Kernel};
use super::route::Engine;
use crate::model::{Backend, Layout};

/// It keeps those of the last layout only.
#[derive(Default)]
pub(super) struct KernelCache(Vec<(Layout, Engine, Box<dyn Kernel>)>);

impl KernelCache {
    /// Also returns the patience of the planes.
    pub fn get(
        &mut self,
        backend: Backend,
        engine: Engine,
        plan: &Plan<'_>,
        layout: &Layout,
    ) -> (&mut dyn Kernel, u64) {
        let (recipe, patience) = plan.on_planes(layout);
        self.0.retain(|(known, ..)| known.is_same(layout));
        let at = self.0.iter().position(|&(_, known, _)| known == engine).unwrap_or_else(|| {
            let make = planes::kernels(backend).expect("the route checked the back end");
            let make = if engine == Engine::WidePlanes { make.wide } else { make.narrow };
            self.0.push((layout.clone(), engine, make(&recipe)));
            self.0.len() - 1
        });
        (&mut *self.0[at].2, patience)
    }
}
