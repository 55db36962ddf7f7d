//! Configuration from environment variables.

use std::env;
use std::process::Command;

use crate::mock::{Mock, answer};
use crate::support::{clouds_at, list};

/// Variables can't be set safely in a running test, so it runs itself again with them.
#[test]
fn variables_are_read_on_request_and_options_override_them() {
    const NAME: &str = "environment::variables_are_read_on_request_and_options_override_them";
    if let Ok(endpoint) = env::var("MOCK_ENDPOINT") {
        let builder = clouds_at(&endpoint);
        let reading = builder.clone().read_environment(true);
        for builder in [builder, reading.clone(), reading.option("s3://", "region", "option")] {
            assert_eq!(list(&builder.build().unwrap(), "s3://bucket").unwrap(), [""; 0]);
        }
        return;
    }
    let mock = Mock::always(answer(200, "", "<ListBucketResult></ListBucketResult>"));
    let child = Command::new(env::current_exe().unwrap())
        .args(["--exact", NAME])
        .env_clear()
        .envs([("MOCK_ENDPOINT", &*mock.url("")), ("AWS_REGION", "variable")])
        .output()
        .unwrap();
    assert!(child.status.success(), "{child:?}");
    let requests = mock.requests();
    assert_eq!(requests.len(), 3);
    for (request, region) in requests.iter().zip(["us-east-1", "variable", "option"]) {
        assert!(request.headers.contains(&format!("/{region}/s3/")), "{request:?}");
    }
}
