//! Solid bodies get past each other, and barely overlap while they do.

use crate::pack::{Drive, GAITS, Pack, reporting};

/// Two rooms joined by a gap. `groups` are a count, a place to start in and one to go to.
fn all_get_through(gap: f32, groups: &[(u32, &str, &str)], ticks: u64) {
    for gait in GAITS {
        let mut scenario = format!(
            "[world]\nsize = [21, 10]\n[walls.a]\nrect = [10, 0, 1, 4]\n[walls.b]\nrect = [10, {}, 1, 6]\n[places.west]\nrect = [0, 0, 7, 10]\n[places.east]\nrect = [14, 0, 7, 10]\n",
            4.0 + gap
        );
        for (count, from, to) in groups {
            scenario += &format!(
                "[groups.from_{from}]\ncount = {count}\nspawn = \"{from}\"\ngait = \"{gait}\"\nrun = \"main\"\nargs.to = \"{to}\"\n"
            );
        }
        let mut sim = Pack::new(&scenario).script("main", &reporting("{ 'go_to', target = self.to }")).sim();
        let mut endings = Vec::new();
        for _ in 0..ticks / 10 {
            endings.extend(sim.run(10));
            let spots: Vec<_> = sim.poses().map(|pose| pose.position).collect();
            assert!(spots.iter().enumerate().all(|(i, a)| spots[..i].iter().all(|b| a.distance(*b) > 0.488)));
        }
        assert_eq!(endings, vec!["done arrived"; sim.poses().count()], "{gait}");
    }
}

#[test]
fn a_crowd_does_not_arch_over_a_gap_exactly_two_bodies_wide() {
    all_get_through(1.0, &[(60, "west", "east")], 1600);
}

#[test]
fn two_crowds_cross_in_one_gap() {
    all_get_through(1.4, &[(25, "west", "east"), (25, "east", "west")], 2000);
}

#[test]
fn two_agents_take_turns_at_a_gap_too_narrow_for_both() {
    all_get_through(0.7, &[(2, "west", "east"), (2, "east", "west")], 800);
}
