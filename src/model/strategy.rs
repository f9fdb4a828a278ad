//! Strategies: which rules prune, and how to guess. `docs/strategies.md` defines each name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Branching, Error, Grade, Result, Rule, named_enum, unknown_name};

named_enum! {
    /// The rules that ship with the library, cheapest first.
    pub(crate) enum BuiltInRule as "rule" {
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
    }
}

named_enum! {
    /// The ways to guess that ship with the library.
    pub(crate) enum Branch as "branching" {
        First = "first",
        Fewest = "fewest",
        Pair = "pair",
        Degree = "degree",
        Tuned = "tuned",
    }
}

/// A set of built-in rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSet(u16);

impl RuleSet {
    /// These rules and the ones that they include.
    pub fn of(rules: &[BuiltInRule]) -> Self {
        rules.iter().fold(
            Self::default().with(BuiltInRule::NakedSingles),
            |set, &rule| match rule {
                BuiltInRule::HiddenSubsets | BuiltInRule::Fish => {
                    set.with(rule).with(BuiltInRule::HiddenSingles)
                }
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
pub(crate) enum Method {
    /// The rule set `none`: plain backtracking.
    Backtrack,
    /// Rules and a branching.
    Search(RuleSet, Branch),
    Sat,
}

/// How to search: the rules that prune, and the branching that guesses.
///
/// It parses from a name such as `singles`, or from `RULE+RULE/BRANCHING`, and displays spelt out.
///
/// ```
/// let strategy: ninefold::Strategy = "locked".parse()?;
/// assert_eq!(strategy.to_string(), "hidden-singles+locked-candidates/fewest");
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Strategy {
    pub(crate) method: Method,
    pub(crate) own_rules: Vec<Arc<dyn Rule>>,
    pub(crate) own_branching: Option<Arc<dyn Branching>>,
}

/// Each named strategy: its name, what it stands for, and what it is known as.
const NAMED: [(&str, &str, &str); 8] = [
    ("default", DEFAULT, "the fastest that we know; may be retuned"),
    ("backtrack", "none/first", "plain backtracking; greedy graph colouring"),
    ("propagate", "naked-singles/fewest", "constraint propagation, fewest candidates first"),
    ("singles", "hidden-singles/fewest", "Norvig's solver"),
    ("groups", "naked-subsets/pair", "candidate groups, guessing in a pair"),
    ("crook", "hidden-singles+naked-subsets/fewest", "Crook's pencil-and-paper method"),
    ("locked", "hidden-singles+locked-candidates/fewest", "most fast solvers"),
    ("sat", "sat", "clause learning, by the BatSat library; counts no guesses"),
];
const DEFAULT: &str =
    "hidden-singles+locked-candidates+locked-subsets+locked-hidden-subsets+root-naked-pairs/tuned";

impl Strategy {
    pub(crate) const fn of(method: Method) -> Self {
        Self { method, own_rules: Vec::new(), own_branching: None }
    }

    /// The strategy named `locked`.
    pub(crate) fn locked() -> Self {
        let rules = RuleSet::of(&[BuiltInRule::HiddenSingles, BuiltInRule::LockedCandidates]);
        Self::of(Method::Search(rules, Branch::Fewest))
    }

    /// The quickest on classic puzzles that need few guesses.
    pub(crate) fn quickest() -> Self {
        let rules = RuleSet::of(&[BuiltInRule::HiddenSingles, BuiltInRule::LockedCandidates]);
        Self::of(Method::Search(rules, Branch::Tuned))
    }

    /// The rule that a grade is named after, with those of all easier grades.
    pub(crate) fn of_grade(grade: Grade) -> Option<Self> {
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

    /// Its short name if it has one, otherwise its spelling.
    pub fn name(&self) -> String {
        let spelling = self.to_string();
        NAMED.iter().find(|named| named.1 == spelling).map_or(spelling, |named| named.0.to_owned())
    }

    /// Adds a rule of your own. The strategy then runs on the general engine.
    ///
    /// `backtrack` and `sat` have no rules to add to, so they become `propagate` first.
    #[must_use]
    pub fn with_rule(mut self, rule: impl Rule + 'static) -> Self {
        self.own_rules.push(Arc::new(rule));
        self.with_propagation()
    }

    /// Replaces the branching with your own, on the same terms as [`with_rule`](Self::with_rule).
    #[must_use]
    pub fn with_branching(mut self, branching: impl Branching + 'static) -> Self {
        self.own_branching = Some(Arc::new(branching));
        self.with_propagation()
    }

    fn with_propagation(mut self) -> Self {
        if matches!(self.method, Method::Backtrack | Method::Sat) {
            self.method = Method::Search(RuleSet::of(&[]), Branch::Fewest);
        }
        self
    }

    pub(crate) fn is_built_in(&self) -> bool {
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
        let spelling = NAMED.iter().find(|named| named.0 == text).map_or(text, |named| named.1);
        let method = match (spelling, spelling.split_once('/')) {
            ("sat", _) => Method::Sat,
            ("none/first", _) => Method::Backtrack,
            (_, Some((rules, _))) if rules.split('+').any(|rule| rule == "none") => {
                return Err(Error::invalid("the rule set \"none\" goes only as none/first"));
            }
            (_, Some((rules, branch))) => {
                let rules: Vec<_> = rules.split('+').map(str::parse).collect::<Result<_>>()?;
                Method::Search(RuleSet::of(&rules), branch.parse()?)
            }
            (_, None) if text.split('+').all(|rule| rule.parse::<BuiltInRule>().is_ok()) => {
                let cause = format!("{text:?} lacks a branching; did you mean \"{text}/fewest\"?");
                return Err(Error::Invalid(cause));
            }
            (_, None) => return Err(unknown_name("strategy", text, &NAMED.map(|named| named.0))),
        };
        Ok(Self::of(method))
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
        f.pad(&format!("{}/{branching}", rules.join("+")))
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
    fn mistakes_get_a_suggestion() {
        let message = |text: &str| text.parse::<Strategy>().unwrap_err().to_string();
        assert!(message("crok").contains("did you mean \"crook\""));
        assert!(message("hiden-singles/first").contains("did you mean \"hidden-singles\""));
        assert!(message("fish/fewst").contains("did you mean \"fewest\""));
        assert!(message("fish").contains("did you mean \"fish/fewest\""));
        assert!(message("none/fewest").contains("none/first"));
    }
}
