//! The lister works, and is dropped, wherever it is called from.

use fileselect::{Context, FileSelector, Selector};
use fileselect_remote::{RemoteLister, RemoteListerBuilder};
use tokio::runtime::Builder;

use crate::head::file;
use crate::mock::{Mock, index};
use crate::support::lister;

/// How many files the blocking and the async side select, with a lister that is dropped after.
async fn select_both_ways() -> [usize; 2] {
    let mock = Mock::new(|request| if request.method == "GET" { index(&["a"]) } else { file() });
    let selector = Selector::builder(mock.url("/in")).with_metadata().build().unwrap();
    let lister = lister();
    // More calls than tokio's budget lets a task make without yielding.
    let blocking = (0..100).map(|_| selector.select(&lister).unwrap().len()).sum();
    [blocking, selector.select_async(&lister, &Context::new()).await.unwrap().len()]
}

#[test]
fn under_an_executor_that_is_not_tokio() {
    assert_eq!(futures_executor::block_on(select_both_ways()), [100, 1]);
}

#[test]
fn in_a_task_of_a_tokio_runtime_without_drivers() {
    for mut builder in [Builder::new_current_thread(), Builder::new_multi_thread()] {
        let runtime = builder.build().unwrap();
        assert_eq!(runtime.block_on(runtime.spawn(select_both_ways())).unwrap(), [100, 1]);
    }
}

const _: () = {
    const fn is_shareable<T: std::fmt::Debug + Clone + Send + Sync>() {}
    is_shareable::<RemoteLister>();
    is_shareable::<RemoteListerBuilder>();
};
