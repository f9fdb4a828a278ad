//! The kernel that one solver last made. Its planes take a while to allocate.

use std::sync::Arc;

use model::{BatchRule, Branch, Layout};
use vector::{self, Backend};

use super::general::ByPosition;
use super::plan::Plan;
use super::planes::{Kernel, KernelSpec, is_handed_out};

#[derive(Default)]
pub(super) struct KernelCache(Option<(Layout, Branch, Box<dyn Kernel>)>);

impl KernelCache {
    /// Also returns the patience of the planes.
    pub fn get(
        &mut self,
        backend: Backend,
        plan: &Plan<'_>,
        layout: &Layout,
    ) -> (&mut dyn Kernel, u64) {
        let (branch, patience) = plan.on_planes();
        self.0
            .take_if(|(known, known_branch, _)| !known.is_same(layout) || *known_branch != branch);
        let (.., kernel) = self.0.get_or_insert_with(|| {
            let kernel = vector::run(backend, &spec(plan, layout));
            (layout.clone(), branch, kernel.expect("the route checked the back end"))
        });
        (&mut **kernel, patience)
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
