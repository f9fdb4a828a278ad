//! Enums that users spell out on the command line and read in the output.

use super::Error;

/// Declares an enum with `ALL`, `name`, `Display` and a `FromStr` that suggests a spelling.
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $enum:ident as $kind:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $visibility enum $enum {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every value, in the order of the manual.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The name used in flags and output.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::unknown_name($kind, text, &[$($name,)+])),
                }
            }
        }
    };
}

/// The error for a name that is not among `known`, with the nearest one if any is near.
pub fn unknown_name(kind: &str, text: &str, known: &[&str]) -> Error {
    Error::invalid(match nearest_name(text, known.iter().copied()) {
        Some(name) => format!("unknown {kind} {text:?}; did you mean {name:?}?"),
        None => format!("unknown {kind} {text:?}; choose from {}", known.join(", ")),
    })
}

/// The one of `known` that `typed` most looks like, if it could be a slip for any.
pub fn nearest_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const NEAR: f64 = 0.75;
    let typed = typed.to_lowercase();
    let scored = known.into_iter().map(|name| (strsim::jaro(&typed, &name.to_lowercase()), name));
    let near = scored.filter(|(likeness, _)| *likeness >= NEAR);
    near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
