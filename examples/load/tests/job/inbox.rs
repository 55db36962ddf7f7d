//! A folder with files, a database and an archive, and the job that runs in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use fileselect_load::{Job, Sources};
use rusqlite::Connection;
use tempfile::TempDir;

pub const TABLE: &str = "my \"table\"";

pub fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

pub struct Inbox(TempDir);

impl Inbox {
    pub fn with(files: &[(&str, &str)]) -> Inbox {
        let inbox = Inbox(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| inbox.write_at(name, text, 1));
        inbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn write_at(&self, name: &str, text: impl AsRef<[u8]>, seconds: u64) {
        self.write(name, text);
        let file = fs::File::options().write(true).open(self.path(name)).unwrap();
        file.set_modified(at(seconds)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The paths of the files below `folder`, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path(folder)).into_iter().flatten().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type().unwrap().is_dir() {
                let below = self.files(&format!("{folder}/{name}"));
                files.extend(below.iter().map(|path| format!("{name}/{path}")));
            } else {
                files.push(name);
            }
        }
        files.sort();
        files
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fileselect-load"));
        command.current_dir(&self.0).arg("out.db").args(arguments);
        command
    }

    /// What it prints, or its error.
    pub fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    /// Loads one source into [`TABLE`].
    pub fn load(&self, source: &[&str]) -> Result<String, String> {
        self.run(&[&[TABLE], source].concat())
    }

    /// A job in this process, which reads the folder `in` and archives to `done`.
    pub fn job(&self, sources: &str) -> Job {
        fs::create_dir_all(self.path("in")).unwrap();
        let folder = toml::Value::from(self.path("in").to_str().unwrap());
        let sources = Sources::parse(&format!("defaults.folder = {folder}\n{sources}")).unwrap();
        Job { sources, archive: Some(self.path("done")) }
    }

    pub fn database(&self) -> Connection {
        let database = Connection::open(self.path("out.db")).unwrap();
        // Waiting for the disk would take most of the tests' time.
        database.execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY").unwrap();
        database
    }

    pub fn select(&self, query: &str) -> Vec<String> {
        let database = self.database();
        let mut query = database.prepare(query).unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    /// Selects from [`TABLE`].
    pub fn query(&self, columns: &str, rest: &str) -> Vec<String> {
        self.select(&format!(r#"SELECT {columns} FROM "my ""table""" {rest}"#))
    }
}
