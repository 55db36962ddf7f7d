use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn filters_an_inventory_of_several_batches() {
    let row = |serial: usize| format!("part{serial}.csv\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_fileselect-arrow"));
    let mut child =
        command.arg("*000.csv").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let inventory: String = (1..=20_000).map(row).collect();
    write!(child.stdin.take().unwrap(), "{inventory}").unwrap();

    let output = child.wait_with_output().unwrap();
    let expected: String = (1..=20).map(|thousands| row(1000 * thousands)).collect();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
