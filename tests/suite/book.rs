//! Books to print.

use std::process::Command;

use crate::support::*;

/// What stands between each `start` and the `end` after it.
fn between<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    html.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The grid in a figure, from the places of its symbols.
fn grid_in(figure: &str, side: usize) -> String {
    let mut cells = vec!["."; side * side];
    for text in between(figure, "<text ", "</text>") {
        let [x, y] = ["x=\"", "y=\""]
            .map(|name| between(text, name, "\"")[0].parse::<usize>().unwrap() / 36);
        cells[y * side + x] = text.rsplit('>').next().unwrap();
    }
    cells.concat()
}

#[test]
fn a_book_has_the_puzzles_in_front_and_their_solutions_at_the_back() {
    let folder = Folder::new();
    let flags = ["generate", "-n7", "--seed=1", "--columns=+se"];
    let table = run(&[&flags[..], &["--format=csv"]].concat()).exits(0);
    let file = folder.write("a.csv", &table.out);
    for job in [&flags[..], &["solve", &file, "--keep=se"], &["filter", &file]] {
        run(&[job, &["--per-page=2", "-o", &folder.path("a.html")]].concat()).exits(0);
        let html = folder.read("a.html");
        let figures = between(&html, "<figure>", "</figure>");
        let grids = Vec::from_iter(figures.iter().map(|figure| grid_in(figure, 9)));
        assert_eq!(grids, [table.column("puzzle"), table.column("solution")].concat());
        assert_eq!(between(&html, "<b>", "</b>").concat(), "1234567".repeat(2));
        assert_eq!(
            between(&html, "<section class=\"", "\"").join(" "),
            "puzzles puzzles puzzles puzzles solutions solutions"
        );
        assert_eq!(between(&html, "<span>se: ", "<"), table.column("se"));
    }
}

#[test]
fn walls_run_between_the_regions_of_a_jigsaw() {
    let ran =
        run(&["generate", "--seed=1", "--regions=aaabacbbcccbdddd", "--format=html"]).exits(0);
    let walls = between(&ran.out, "class=\"thick\" d=\"", "\"")[0];
    assert_eq!(
        walls,
        "M0 0H144V144H0ZM36 36V72M36 36H108M72 36V72M0 72H36M72 72H108M108 0V36M108 72V108M0 108H144"
    );
}

#[test]
fn variants_are_marked_and_named() {
    let ran =
        run(&["generate", "--seed=1", "--variant=diagonal,windoku", "--format=html"]).exits(0);
    assert_eq!(ran.out.matches("class=\"window\"").count(), 2 * 4);
    assert_eq!(ran.out.matches("class=\"diagonal\"").count(), 2);
    assert!(ran.out.contains("Each diagonal"));
}

#[test]
fn a_users_text_stays_text() {
    let input = format!(
        "puzzle,<i>\n{},<script>&\x1e</figure>\n{},x\n",
        lines("easy.txt")[0],
        ".".repeat(81)
    );
    let html = run_on(input, &["filter", "--format=html"]).exits(0).out;
    assert!(
        html.contains("&lt;i&gt;: &lt;script&gt;&amp; &lt;/figure&gt;")
            && !html.contains("<script")
    );
    for remark in ["It has several", "One of several"] {
        assert_eq!(html.matches(remark).count(), 1);
    }
}

/// The number of grids on each page of a book that Chromium has printed on paper of this `size`.
fn printed(html: &str, size: &str) -> Vec<usize> {
    let folder = Folder::new();
    let page = folder.write("a.html", html.replace("@page {", &format!("@page {{ size: {size};")));
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--no-pdf-header-footer",
    ]);
    if finish(Command::new("id").arg("-u"), b"").out.trim() == "0" {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", folder.path("profile")));
    finish(chromium.arg(format!("--print-to-pdf={}", folder.path("a.pdf"))).arg(page), b"")
        .exits(0);
    let dots = ["-gray", "-r", "150", &folder.path("a.pdf"), &folder.path("page")];
    finish(Command::new("pdftoppm").args(dots), b"").exits(0);
    let mut pages = folder.files();
    pages.retain(|path| path.extension().is_some_and(|own| own == "pgm"));
    pages.sort();
    pages.iter().map(|path| whole_grids(&std::fs::read(path).unwrap())).collect()
}

/// Counts the squares in a grey picture whose top and bottom edges are black, and at least two dots thick.
fn whole_grids(picture: &[u8]) -> usize {
    let mut parts = picture.splitn(4, |&byte| byte == b'\n');
    let width: usize =
        String::from_utf8_lossy(parts.nth(1).unwrap()).split(' ').next().unwrap().parse().unwrap();
    let rows = Vec::from_iter(parts.nth(1).unwrap().chunks(width));
    let is_black = |y: usize, x: usize| rows.get(y).is_some_and(|row| row[x] < 140);
    let mut count = 0;
    for y in 4..rows.len() {
        for x in 4..width {
            let is_corner =
                is_black(y, x) && !is_black(y, x - 1) && (1..4).all(|up| !is_black(y - up, x + 2));
            let side =
                if is_corner { (x..width).take_while(|&at| is_black(y, at)).count() } else { 0 };
            let is_thick =
                |y: usize| (x + 1..x + side - 1).all(|at| is_black(y, at) && is_black(y + 1, at));
            count += usize::from(
                side > 150
                    && !is_black(y - 1, x + side / 2)
                    && is_thick(y)
                    && (side - 5..side).any(|down| is_thick(y + down)),
            );
        }
    }
    count
}

#[test]
#[ignore = "needs chromium and pdftoppm"]
fn chromium_prints_every_grid_whole_and_with_thick_walls() {
    let classic =
        run(&["generate", "-n200", "--seed=1", "--format=html", "--columns=se"]).exits(0).out;
    let jigsaws = run(&[
        "filter",
        &corpus("shapes/jigsaw.csv"),
        "--top=7",
        "--by=clues",
        "--format=html",
        "--per-page=6",
    ]);
    for size in ["A4", "letter"] {
        assert_eq!(printed(&classic, size), [vec![4; 50], vec![12; 16], vec![8]].concat());
        assert_eq!(printed(&jigsaws.out, size), [6, 1, 7]);
    }
}
