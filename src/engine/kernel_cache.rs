//! The kernel that one solver last made. Its planes take a while to allocate.

use std::sync::Arc;

use super::general::ByPosition;
use super::plan::Plan;
use super::planes::{Kernel, KernelSpec, is_handed_out};
use crate::model::{Backend, BatchRule, Layout};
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
        self.0.take_if(|(known, _)| !known.is_same(layout));
        let (_, kernel) = self.0.get_or_insert_with(|| {
            (
                layout.clone(),
                vector::run(backend, &spec(plan, layout)).expect("the route checked the back end"),
            )
        });
        (&mut **kernel, plan.on_planes().1)
    }
}

pub(super) fn spec(plan: &Plan<'_>, layout: &Layout) -> KernelSpec {
    let built_in = plan.root_rules.iter().filter(|&rule| is_handed_out(rule));
    let built_in = built_in.map(|rule| Arc::new(ByPosition(rule)) as Arc<dyn BatchRule>);
    KernelSpec {
        layout: layout.clone(),
        rules: plan.root_rules,
        branch: plan.on_planes().0,
        order: plan.strategy.order,
        outside_rules: built_in.chain(plan.strategy.own_rules.iter().cloned()).collect(),
        outside_branching: plan.strategy.own_branching.clone(),
    }
}
