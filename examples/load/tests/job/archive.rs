//! What leaves the inbox, and when.

use fileselect_load::{Event, Job};

use crate::inbox::{Inbox, at};

const ROW: &str = "id\n1\n";

fn job(inbox: &Inbox, keys: &str) -> Job {
    inbox.job(&format!("[[sources]]\nname = 'a'\nextra.table = 't'\n{keys}"))
}

/// Returns the errors.
fn run(inbox: &Inbox, job: &Job) -> Vec<String> {
    let errors =
        job.run(&mut inbox.database(), at(1000), &mut |_| {}).unwrap_or_else(|error| vec![error]);
    errors.iter().map(|error| format!("{error:#}")).collect()
}

#[test]
fn files_wait_for_all_that_share_their_marker_which_goes_last() {
    let inbox = Inbox::with(&[("in/x/a.csv", ROW), ("in/x/b.csv", ROW), ("in/x/_SUCCESS", "")]);
    let job = job(&inbox, "recursive = true\ndone_marker = '_SUCCESS'\nlimit = 1");
    run(&inbox, &job);
    assert_eq!(inbox.files("done"), [""; 0]);
    let mut order = Vec::new();
    let mut note = |event: Event<'_>| {
        if let Event::Left(path) = event {
            order.push(path.file_name().unwrap().to_owned());
        }
    };
    job.run(&mut inbox.database(), at(1000), &mut note).unwrap();
    assert_eq!(order, ["a.csv", "b.csv", "_SUCCESS"]);
    assert_eq!(inbox.files("done"), ["x/_SUCCESS", "x/a.csv", "x/b.csv"]);
}

#[test]
fn a_second_delivery_gets_a_name_of_its_own() {
    let inbox = Inbox::with(&[("in/a.csv", ROW)]);
    run(&inbox, &job(&inbox, ""));
    inbox.write_at("in/a.csv", "id\n2\n", 2);
    run(&inbox, &job(&inbox, ""));
    assert_eq!([inbox.read("done/a.csv"), inbox.read("done/a.csv.2")], [ROW, "id\n2\n"]);
    assert_eq!(inbox.select("SELECT id FROM t"), ["2"]);
}

#[test]
fn a_version_that_arrives_just_before_the_move_stays() {
    let inbox = Inbox::with(&[("in/a.csv", ROW)]);
    let mut deliver = |event: Event<'_>| {
        if let Event::Leaving(_) = event {
            inbox.write_at("in/a.csv", "id\n2\n", 2);
        }
    };
    job(&inbox, "").run(&mut inbox.database(), at(1000), &mut deliver).unwrap();
    assert_eq!(inbox.read("in/a.csv"), "id\n2\n");
    assert_eq!(inbox.files("done"), [""; 0]);
}

#[test]
fn the_latest_version_stays_so_that_no_older_one_follows_it() {
    let inbox = Inbox::with(&[("in/v1.csv", ROW), ("in/v2.csv", ROW)]);
    let job = job(&inbox, "include = 'template:v{n:int}.csv'\nlatest = '{n}'");
    run(&inbox, &job);
    inbox.write_at("in/v3.csv", ROW, 2);
    run(&inbox, &job);
    run(&inbox, &job);
    assert_eq!(inbox.select("SELECT file_name FROM t"), ["v2.csv", "v3.csv"]);
    assert_eq!(inbox.files("in"), ["v1.csv", "v3.csv"]);
}

#[test]
fn a_sequence_still_sees_its_gap() {
    let inbox = Inbox::with(&[("in/1.csv", ROW)]);
    let job = job(&inbox, "include = 'template:{n:int}.csv'\nsequence = 'n'");
    run(&inbox, &job);
    inbox.write_at("in/3.csv", ROW, 2);
    run(&inbox, &job);
    assert_eq!(inbox.select("SELECT file_name FROM t"), ["1.csv"]);
}

#[test]
fn files_that_belong_together_leave_together() {
    let inbox =
        Inbox::with(&[("in/1.hdr", ROW), ("in/1.dtl", ROW), ("in/2.hdr", ROW), ("in/2.dtl", ROW)]);
    let keys = "include = 'template:{batch:int}.*'\nlimit = 3\n\
                together = { per = 'batch', require = ['*.hdr', '*.dtl'] }";
    run(&inbox, &job(&inbox, keys));
    assert_eq!(inbox.files("in"), ["2.dtl", "2.hdr"]);
    run(&inbox, &job(&inbox, keys));
    assert_eq!(inbox.files("in"), [""; 0]);
}

#[test]
fn nothing_leaves_while_a_source_that_may_want_it_fails() {
    let inbox = Inbox::with(&[("in/a.csv", ROW)]);
    let errors =
        run(&inbox, &job(&inbox, "[[sources]]\nname = 'b'\nexpect_count = 2\nextra.table = 'u'"));
    assert!(errors[1].contains("nothing is archived"), "{errors:?}");
    assert_eq!(inbox.files("in"), ["a.csv"]);
}

#[test]
fn an_archive_that_a_source_reads_is_refused() {
    let inbox = Inbox::with(&[("in/a.csv", ROW)]);
    let job = Job { archive: Some(inbox.path("in/done")), ..job(&inbox, "recursive = true") };
    run(&inbox, &job);
    assert!(run(&inbox, &job)[0].contains("is in the archive"));
    assert_eq!(inbox.select("SELECT file_name FROM t"), ["a.csv"]);
}

#[test]
fn a_move_that_fails_is_reported_and_made_once_it_can_be() {
    let inbox = Inbox::with(&[("in/x/a.csv", ROW), ("in/y/a.csv", ROW), ("done/x", "in the way")]);
    let job = job(&inbox, "recursive = true");
    assert!(run(&inbox, &job)[0].contains("cannot move"));
    assert_eq!(inbox.files("in"), ["x/a.csv"]);
    std::fs::remove_file(inbox.path("done/x")).unwrap();
    assert_eq!(run(&inbox, &job), [""; 0]);
    assert_eq!(inbox.files("done"), ["x/a.csv", "y/a.csv"]);
}
