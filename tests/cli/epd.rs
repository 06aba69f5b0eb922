use crate::{MATE_IN_ONE, assert_has, run};

#[test]
fn misses_are_listed_before_the_totals() {
    let suite = [
        r#"bm Rh8#; c0 "Rh8#=10, Rh7=2";"#,
        r#"bm Rh7; id "second"; c7 "Rh7 Rh8#"; c8 "10 3";"#,
        "am Rh8;",
        "bm #1;",
    ];
    let suite = suite.map(|operations| format!("{MATE_IN_ONE} {operations}\n")).concat();
    let run = run(&["epd", "-", "--depth", "3"], suite);
    let expected = "second: found Rh8# (#1), expected Rh7\n\
                    line 3: found Rh8# (#1), expected anything but Rh8#\n\
                    scored 13 of 20 points\n\
                    solved 2 of 4\n";
    assert_eq!((run.code, &*run.stdout), (0, expected));
}

#[test]
fn a_faulty_line_is_refused_and_not_counted() {
    let run =
        run(&["epd", "-", "--depth", "2"], format!("{MATE_IN_ONE} bm Qa1;\n{MATE_IN_ONE} dm 1;"));
    assert_eq!((run.code, &*run.stdout), (1, "solved 1 of 1\n"));
    assert_has(&run.stderr, "line 1: cannot play Qa1: no queen can move to a1");
}
