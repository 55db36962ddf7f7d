//! Reading selected files.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, thread};

use fileselect::{FileSelector, Selector};
use futures_util::AsyncReadExt;

use crate::bucket::{BUCKETS, bucket, s3_item, s3_page};
use crate::head::file;
use crate::mock::{Mock, answer, index, listen};
use crate::registered::in_memory;
use crate::support::{assert_says, builder, clouds_at, lister, select};

#[test]
fn a_file_in_a_store_is_read_blocking_and_async() {
    let mock = bucket(&["in/a [1]"]);
    let lister =
        clouds_at(&mock.url("")).store("mem://box", in_memory(&["in/a [1]"])).build().unwrap();
    for (root, text) in BUCKETS.map(|it| (it, "1234567")).into_iter().chain([("mem://box", "1,2")])
    {
        let file =
            select(&lister, format!("{root}/in"), "*").unwrap().first().unwrap().into_owned();
        assert_eq!(io::read_to_string(lister.open(&file).unwrap()).unwrap(), text);
        let opening = lister.open_async(&file);
        let reading = thread::spawn(|| {
            futures_executor::block_on(async {
                let mut text = String::new();
                opening.await?.read_to_string(&mut text).await.map(|_| text)
            })
        });
        assert_eq!(reading.join().unwrap().unwrap(), text);
    }
    // For each cloud, one to list and one for each reading.
    assert_eq!(mock.requests().len(), 9);
}

#[test]
fn an_object_that_has_been_replaced_is_not_read() {
    let page = s3_page(&s3_item("a", false));
    let object =
        answer(200, "ETag: v2\r\nLast-Modified: Thu, 01 Jan 1970 00:01:00 GMT\r\n", "7654321");
    let answers = Mutex::new(vec![
        answer(200, "", &page.replace("v1", "v2")),
        object,
        answer(200, "", &page),
    ]);
    let mock = Mock::new(move |_| answers.lock().unwrap().pop().unwrap());
    let lister = clouds_at(&mock.url("")).build().unwrap();
    assert_says(
        lister.open(select(&lister, "s3://bucket", "*").unwrap().first().unwrap()),
        "has changed",
    );
}

#[test]
fn a_change_during_the_reading_comes_before_the_last_byte_and_stays() {
    const SIZE: usize = 4 << 20;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let lister = lister();
    for new_size in [SIZE / 2, SIZE, SIZE * 2] {
        fs::write(&path, vec![1; SIZE]).unwrap();
        let selection = select(&lister, folder.path(), "*").unwrap();
        let mut reader = lister.open(selection.first().unwrap()).unwrap();
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_len(new_size as u64).and(file.set_modified(std::time::UNIX_EPOCH)).unwrap();
        assert_says(reader.read_exact(&mut vec![0; SIZE]), "has changed");
        assert_eq!(reader.read(&mut [0]).unwrap_err().kind(), ErrorKind::InvalidData);
    }
}

#[test]
fn a_file_without_a_size_and_time_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), "").unwrap();
    let selection = Selector::builder(folder.path()).build().unwrap().select(&lister()).unwrap();
    assert_says(lister().open(selection.first().unwrap()), "with_metadata");
}

/// A server with the file `a`, whose 7 bytes come slowly, and only `sent` of them.
fn trickling(sent: usize) -> String {
    listen(move |mut connection| {
        let lines = BufReader::new(&connection).lines().map_while(Result::ok);
        let request = lines.take_while(|line| !line.is_empty()).collect::<String>();
        let reply = match request.split(' ').nth(1).unwrap_or_default() {
            "/in/" => index(&["a"]),
            target if target.contains('?') => answer(200, "", &s3_page(&s3_item("in/a", false))),
            _ => file(),
        };
        _ = connection.write_all(reply.as_bytes());
        if request.starts_with("GET") && reply == file() {
            for _ in 0..sent {
                thread::sleep(Duration::from_millis(400));
                _ = connection.write_all(b"x");
            }
            _ = connection.read(&mut [0]);
        }
    })
}

#[test]
fn a_file_may_take_longer_than_the_timeout_but_may_not_stall() {
    let read = |sent, is_s3| {
        let server = format!("http://{}", trickling(sent));
        let builder = if is_s3 { clouds_at(&server) } else { builder() };
        let lister = builder.timeout(Duration::from_secs(2)).build().unwrap();
        let root = if is_s3 { "s3://bucket" } else { &server };
        let selection = select(&lister, format!("{root}/in"), "*").unwrap();
        io::read_to_string(lister.open(selection.first().unwrap())?)
    };
    for is_s3 in [false, true] {
        assert_eq!(read(7, is_s3).unwrap(), "xxxxxxx");
        assert_eq!(read(1, is_s3).unwrap_err().kind(), ErrorKind::TimedOut);
    }
}
