//! What each command's help shows of the flags that it shares with others.

use clap::{Arg, Command};

/// The shared flags that `-h` shows. `--help` has the rest.
const COMMON: [&str; 6] = ["strategy", "counts", "limit", "variant", "threads", "quiet"];
const OTHER_SHAPES: &[&str] = &["variant", "regions", "layout"];
/// The shared flags that a command could only refuse, or has no use for. It still takes them, so that
/// it can say why.
const USELESS: [(&str, &[&str]); 7] = [
    ("steps", OTHER_SHAPES),
    ("near", OTHER_SHAPES),
    ("minimize", OTHER_SHAPES),
    ("canon", OTHER_SHAPES),
    ("dedupe", OTHER_SHAPES),
    ("bench", &["allow_empty"]),
    ("explain", &["allow_empty", "timing"]),
];

pub fn arrange(program: Command) -> Command {
    program.mut_subcommands(|command| {
        let useless = USELESS.iter().find(|(name, _)| *name == command.get_name());
        let useless = useless.map_or(&[][..], |(_, flags)| flags);
        let is_check = command.get_name() == "check";
        command.mut_args(|flag| arrange_flag(flag, useless, is_check))
    })
}

fn arrange_flag(flag: Arg, useless: &[&str], is_check: bool) -> Arg {
    let id = flag.get_id().to_string();
    let is_classic_only = useless == OTHER_SHAPES;
    match id.as_str() {
        id if useless.contains(&id) => flag.hide(true),
        "box_shape" if is_classic_only => flag
            .help("3x3 takes the puzzles as classic, though they look like a variant")
            .hide_short_help(true),
        "solution_column" if is_check => flag,
        id if flag.get_help_heading().is_some() && !COMMON.contains(&id) => {
            flag.hide_short_help(true)
        }
        _ => flag,
    }
}
