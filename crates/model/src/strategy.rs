//! Strategies: which rules prune, and how to guess. `docs/strategies.md` defines each name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::positions::OneByOne;
use super::{
    BatchBranching, BatchRule, Branching, Error, Grade, Order, Result, Rule, named_enum,
    unknown_name,
};

named_enum! {
    /// The rules that ship with the library, cheapest first.
    pub enum BuiltInRule as "rule" {
        NakedSingles = "naked-singles",
        HiddenSingles = "hidden-singles",
        LockedCandidates = "locked-candidates",
        LockedSubsets = "locked-subsets",
        LockedHiddenSubsets = "locked-hidden-subsets",
        RootNakedPairs = "root-naked-pairs",
        NakedPairs = "naked-pairs",
        NakedSubsets = "naked-subsets",
        HiddenSubsets = "hidden-subsets",
        Fish = "fish",
        XyWing = "xy-wing",
        XChains = "x-chains",
        Chains = "chains",
        Trials = "trials",
    }
}

named_enum! {
    /// The ways to guess that ship with the library.
    pub enum Branch as "branching" {
        First = "first",
        Fewest = "fewest",
        Pair = "pair",
        Degree = "degree",
        Tuned = "tuned",
        Cover = "cover",
    }
}

/// A set of built-in rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSet(u16);

impl RuleSet {
    /// These rules and the ones that they include.
    pub fn of(rules: &[BuiltInRule]) -> Self {
        rules.iter().fold(
            Self::default().with(BuiltInRule::NakedSingles),
            |set, &rule| match rule {
                BuiltInRule::HiddenSubsets
                | BuiltInRule::Fish
                | BuiltInRule::XChains
                | BuiltInRule::Chains
                | BuiltInRule::Trials => set.with(rule).with(BuiltInRule::HiddenSingles),
                _ => set.with(rule),
            },
        )
    }

    pub const fn with(self, rule: BuiltInRule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    pub const fn without(self, rule: BuiltInRule) -> Self {
        Self(self.0 & !(1 << rule as u8))
    }

    #[inline]
    pub const fn has(self, rule: BuiltInRule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = BuiltInRule> {
        BuiltInRule::ALL.iter().copied().filter(move |&rule| self.has(rule))
    }
}

/// The kind of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The rule set `none`: plain backtracking.
    Backtrack,
    /// Rules and a branching.
    Search(RuleSet, Branch),
    Sat,
}

/// How to search: the rules that prune, and the branching that guesses.
///
/// It parses from a name such as `singles`, or from `RULE+RULE/BRANCHING/ORDER`, in which a name may
/// stand for its parts. `NAME=` before either names it in reports. It displays spelt out.
///
/// ```
/// # use ninefold_model as ninefold;
/// let strategy: ninefold::Strategy = "locked".parse()?;
/// assert_eq!(strategy.to_string(), "hidden-singles+locked-candidates/fewest");
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Strategy {
    pub method: Method,
    pub order: Order,
    pub own_rules: Vec<Arc<dyn BatchRule>>,
    pub own_branching: Option<Arc<dyn BatchBranching>>,
    own_name: Option<String>,
}

/// Each named strategy: its name, what it stands for, and what it is known as.
const NAMED: [(&str, &str, &str); 9] = [
    ("default", DEFAULT, "the fastest that we know; may be retuned"),
    ("backtrack", "none/first", "plain backtracking; greedy graph colouring"),
    ("propagate", "naked-singles/fewest", "constraint propagation, fewest candidates first"),
    ("singles", "hidden-singles/fewest", "Norvig's solver"),
    ("groups", "naked-subsets/pair", "candidate groups, guessing in a pair"),
    ("crook", "hidden-singles+naked-subsets/fewest", "Crook's pencil-and-paper method"),
    ("locked", "hidden-singles+locked-candidates/fewest", "most fast solvers"),
    (DLX, "hidden-singles/cover", "the choice that Knuth's Dancing Links makes"),
    ("sat", "sat", "clause learning, by the BatSat library; counts no guesses"),
];
const DLX: &str = "dlx";
const DEFAULT: &str =
    "hidden-singles+locked-candidates+locked-subsets+locked-hidden-subsets+root-naked-pairs/tuned";

impl Strategy {
    pub const fn of(method: Method) -> Self {
        Self {
            method,
            order: Order::Smallest,
            own_rules: Vec::new(),
            own_branching: None,
            own_name: None,
        }
    }

    /// The strategy named `locked`.
    pub fn locked() -> Self {
        let rules = RuleSet::of(&[BuiltInRule::HiddenSingles, BuiltInRule::LockedCandidates]);
        Self::of(Method::Search(rules, Branch::Fewest))
    }

    /// The quickest on classic puzzles that need few guesses.
    pub fn quickest() -> Self {
        let rules = RuleSet::of(&[BuiltInRule::HiddenSingles, BuiltInRule::LockedCandidates]);
        Self::of(Method::Search(rules, Branch::Tuned))
    }

    /// `default` without its search for naked pairs, which does not pay where most puzzles have
    /// several solutions or none.
    pub fn default_without_pairs() -> Self {
        use BuiltInRule::*;
        let rules = [HiddenSingles, LockedCandidates, LockedSubsets, LockedHiddenSubsets];
        Self::of(Method::Search(RuleSet::of(&rules), Branch::Tuned))
    }

    /// The rule that a grade is named after, with those of all easier grades.
    pub fn of_grade(grade: Grade) -> Option<Self> {
        let rules = Grade::ALL
            .iter()
            .filter(|&&easier| easier <= grade)
            .map(|grade| grade.name().parse().ok());
        Some(Self::of(Method::Search(
            RuleSet::of(&rules.collect::<Option<Vec<_>>>()?),
            Branch::First,
        )))
    }

    /// The named strategies, each with a few words on what it is known as.
    pub fn named() -> impl Iterator<Item = (Self, &'static str)> {
        NAMED.iter().map(|(name, _, known_as)| (name.parse().expect("a listed name"), *known_as))
    }

    /// The names that can stand before the `/`.
    pub fn rule_names() -> impl Iterator<Item = &'static str> {
        BuiltInRule::ALL.iter().map(|rule| rule.name()).chain(["none"])
    }

    /// The names that can stand after the `/`.
    pub fn branching_names() -> impl Iterator<Item = &'static str> {
        Branch::ALL.iter().map(|branch| branch.name())
    }

    /// The names that can stand after a second `/`.
    pub fn order_names() -> impl Iterator<Item = &'static str> {
        Order::ALL.iter().map(|order| order.name())
    }

    /// What `compare` runs when no strategy is named.
    pub fn compared_by_default() -> Vec<Self> {
        let is_usual = |named: &Self| matches!(named.method, Method::Search(_, branch) if branch != Branch::Cover);
        Self::named().map(|(strategy, _)| strategy).filter(is_usual).collect()
    }

    /// The name that it was given, or its short name if it has one, or else its spelling.
    pub fn name(&self) -> String {
        let spelling = self.to_string();
        // A branching of a user's own may be called `cover` too.
        let named = NAMED
            .iter()
            .find(|named| named.1 == spelling && (named.0 != DLX || self.is_built_in()));
        self.own_name.clone().or(named.map(|named| named.0.to_owned())).unwrap_or(spelling)
    }

    /// Gives it a name for reports, which also show its spelling.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { own_name: Some(name.to_owned()), ..self }
    }

    /// Adds a rule of your own. It runs whenever the built-in rules have nothing left to do.
    ///
    /// `backtrack` and `sat` have no rules to add to, so they become `propagate` first.
    #[must_use]
    pub fn with_rule(self, rule: impl Rule + 'static) -> Self {
        self.with_batch_rule(Arc::new(OneByOne(rule)))
    }

    /// Replaces the branching with your own, on the same terms as [`with_rule`](Self::with_rule).
    #[must_use]
    pub fn with_branching(self, branching: impl Branching + 'static) -> Self {
        self.with_batch_branching(Arc::new(OneByOne(branching)))
    }

    #[must_use]
    pub fn with_batch_rule(mut self, rule: Arc<dyn BatchRule>) -> Self {
        self.own_rules.push(rule);
        self.with_propagation()
    }

    #[must_use]
    pub fn with_batch_branching(mut self, branching: Arc<dyn BatchBranching>) -> Self {
        self.own_branching = Some(branching);
        self.with_propagation()
    }

    fn with_propagation(mut self) -> Self {
        if matches!(self.method, Method::Backtrack | Method::Sat) {
            self.method = Method::Search(RuleSet::of(&[]), Branch::Fewest);
        }
        self
    }

    pub fn is_built_in(&self) -> bool {
        self.own_rules.is_empty() && self.own_branching.is_none()
    }
}

impl Default for Strategy {
    fn default() -> Self {
        use BuiltInRule::*;
        let rules =
            [HiddenSingles, LockedCandidates, LockedSubsets, LockedHiddenSubsets, RootNakedPairs];
        Self::of(Method::Search(RuleSet::of(&rules), Branch::Tuned))
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((name, spelling)) = text.rsplit_once('=') {
            if name.trim().is_empty() {
                return Err(Error::invalid(format!("{text:?}: expected a name before the =")));
            }
            return Ok(spelling.trim().parse::<Self>()?.with_name(name.trim()));
        }
        let mut parts = text.split('/');
        let (items, branch, order) = (parts.next().unwrap_or_default(), parts.next(), parts.next());
        if parts.next().is_some() {
            return Err(Error::invalid(format!("{text:?}: expected RULE+RULE/BRANCHING/ORDER")));
        }
        let order = order.map_or(Ok(Order::Smallest), str::parse)?;
        match (items, branch) {
            ("sat", None) => return Ok(Self::of(Method::Sat)),
            ("backtrack", None) | ("backtrack" | "none", Some("first")) => {
                return Ok(Self::of(Method::Backtrack));
            }
            _ => {}
        }
        let (mut rules, mut named_branch) = (Vec::new(), None);
        for item in items.split('+') {
            let spelling = NAMED.iter().find(|named| named.0 == item).map_or(item, |named| named.1);
            let (own_rules, own_branch) = spelling.split_once('/').unzip();
            named_branch = named_branch.or(own_branch);
            for rule in own_rules.unwrap_or(item).split('+') {
                rules.push(rule.parse().map_err(|_| match rule {
                    "none" => Error::invalid("the rule set \"none\" goes only as none/first"),
                    "sat" => Error::invalid("\"sat\" has no rules or branching to change"),
                    _ if rule.contains(',') => Error::invalid(format!(
                        "{text:?} is a list; name one strategy at a time, and join rules with +"
                    )),
                    _ if item == text => {
                        unknown_name("strategy", text, &NAMED.map(|named| named.0))
                    }
                    _ => {
                        let names = NAMED.iter().map(|named| named.0).chain(Self::rule_names());
                        unknown_name("rule or strategy", item, &Vec::from_iter(names))
                    }
                })?);
            }
        }
        let branch = match branch.or(named_branch) {
            Some(order) if Self::order_names().any(|name| name == order) => {
                let branch = named_branch.unwrap_or("fewest");
                let cause = format!(
                    "an order follows a branching; did you mean \"{items}/{branch}/{order}\"?"
                );
                return Err(Error::invalid(cause));
            }
            Some(branch) => branch.parse()?,
            None => {
                let cause = format!("{text:?} lacks a branching; did you mean \"{text}/fewest\"?");
                return Err(Error::invalid(cause));
            }
        };
        let order = if branch == Branch::Tuned { Order::Smallest } else { order };
        Ok(Self { order, ..Self::of(Method::Search(RuleSet::of(&rules), branch)) })
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rules, branching): (Vec<&str>, &str) = match self.method {
            Method::Sat => return f.pad("sat"),
            Method::Backtrack => (vec!["none"], "first"),
            Method::Search(rules, branch) => {
                // Every rule set has naked singles, so they are named only when alone.
                let skip = usize::from(rules != RuleSet::of(&[]));
                (rules.iter().skip(skip).map(BuiltInRule::name).collect(), branch.name())
            }
        };
        rules.extend(self.own_rules.iter().map(|rule| rule.name()));
        let branching = self.own_branching.as_ref().map_or(branching, |own| own.name());
        let order =
            if self.order == Order::Smallest { String::new() } else { format!("/{}", self.order) };
        f.pad(&format!("{}/{branching}{order}", rules.join("+")))
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strategy({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_spellings_parse_back() {
        for (name, spelling, _) in NAMED {
            assert_eq!(name.parse::<Strategy>().unwrap().to_string(), spelling);
            assert_eq!(spelling.parse::<Strategy>().unwrap().name(), name);
        }
        assert_eq!(Strategy::locked().name(), "locked");
        let named: Strategy = "Ours, k=2=locked+fish".parse().unwrap();
        assert_eq!(named.name(), "Ours, k=2");
        assert_eq!(named.to_string(), "hidden-singles+locked-candidates+fish/fewest");
        assert_eq!(Strategy::default().name(), "default");
    }

    #[test]
    fn the_parts_of_default_combine_with_others() {
        for spelling in [
            "hidden-singles+locked-candidates+locked-subsets+root-naked-pairs/tuned",
            "naked-singles/tuned",
            "locked-hidden-subsets+root-naked-pairs/degree",
        ] {
            assert_eq!(spelling.parse::<Strategy>().unwrap().name(), spelling);
        }
    }

    #[test]
    fn names_stand_for_their_parts() {
        for (text, spelling) in [
            ("locked+fish", "hidden-singles+locked-candidates+fish/fewest"),
            (
                "xy-wing+groups+locked",
                "hidden-singles+locked-candidates+naked-subsets+xy-wing/pair",
            ),
            ("locked/degree", "hidden-singles+locked-candidates/degree"),
            ("crook/fewest/largest", "hidden-singles+naked-subsets/fewest/largest"),
            ("chains/cover/smallest", "hidden-singles+chains/cover"),
            ("singles/tuned/largest", "hidden-singles/tuned"),
        ] {
            assert_eq!(text.parse::<Strategy>().unwrap().to_string(), spelling);
            assert_eq!(spelling.parse::<Strategy>().unwrap().to_string(), spelling);
        }
        assert!(Strategy::compared_by_default().iter().map(Strategy::name).eq([
            "default",
            "propagate",
            "singles",
            "groups",
            "crook",
            "locked"
        ]));
    }

    #[test]
    fn mistakes_get_a_suggestion() {
        let message = |text: &str| text.parse::<Strategy>().unwrap_err().to_string();
        assert!(message("default,locked").contains("one strategy at a time"));
        assert!(message("crok").contains("did you mean \"crook\""));
        assert!(message("hiden-singles/first").contains("did you mean \"hidden-singles\""));
        assert!(message("fish/fewst").contains("did you mean \"fewest\""));
        assert!(message("fish").contains("did you mean \"fish/fewest\""));
        assert!(message("locked/largest").contains("did you mean \"locked/fewest/largest\""));
        assert!(message("lokced+fish").contains("did you mean \"locked\""));
        assert!(message("backtrack+fish").contains("none/first"));
        assert!(message("sat/first").contains("no rules"));
        assert!(message("none/fewest").contains("none/first"));
    }
}
