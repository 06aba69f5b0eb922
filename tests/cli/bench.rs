use crate::run;

fn signature(depth: &str) -> u64 {
    let output = run(&["bench", "--depth", depth], "").stdout;
    let words: Vec<_> = output.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", speed, "nps"] = words[..] else { panic!("{output}") };
    assert!(speed.parse::<u64>().is_ok(), "{output}");
    nodes.parse().unwrap()
}

#[test]
fn the_node_count_repeats_and_follows_the_search() {
    let nodes = signature("5");
    assert_eq!(signature("5"), nodes);
    assert!(signature("4") < nodes);
}
