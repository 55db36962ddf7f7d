//! Configuration from environment variables.

use std::env;
use std::process::Command;

use crate::bucket::bucket;
use crate::mock::{Mock, answer};
use crate::support::{builder, clouds_at, list};

/// Variables can't be set safely in a running test, so it runs itself again with them.
fn run_again(test: &str, mock: &Mock, variables: &[(&str, &str)]) {
    let child = Command::new(env::current_exe().unwrap())
        .args(["--exact", &format!("environment::{test}")])
        .env_clear()
        .env("MOCK_ENDPOINT", mock.url(""))
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    assert!(child.status.success(), "{child:?}");
}

#[test]
fn variables_are_read_on_request_and_options_override_them() {
    if let Ok(endpoint) = env::var("MOCK_ENDPOINT") {
        let builder = clouds_at(&endpoint);
        let reading = builder.clone().read_environment(true);
        for builder in [builder, reading.clone(), reading.option("s3://", "region", "option")] {
            assert_eq!(list(&builder.build().unwrap(), "s3://bucket").unwrap(), [""; 0]);
        }
        return;
    }
    let mock = Mock::always(answer(200, "", "<ListBucketResult></ListBucketResult>"));
    let test = "variables_are_read_on_request_and_options_override_them";
    run_again(test, &mock, &[("AWS_REGION", "variable")]);
    let requests = mock.requests();
    assert_eq!(requests.len(), 3);
    for (request, region) in requests.iter().zip(["us-east-1", "variable", "option"]) {
        assert!(request.headers.contains(&format!("/{region}/s3/")), "{request:?}");
    }
}

#[test]
fn no_variable_outranks_an_option_or_is_mixed_into_it() {
    if let Ok(endpoint) = env::var("MOCK_ENDPOINT") {
        let lister = clouds_at(&endpoint).read_environment(true).build().unwrap();
        for bucket in ["s3://bucket", "gs://bucket", "az://bucket"] {
            assert_eq!(list(&lister, bucket).unwrap(), ["a"]);
        }
        return;
    }
    let meant = bucket(&["a"]);
    let other = bucket(&["other"]).url("");
    let variables = [
        ("AWS_ENDPOINT_URL_S3", &*other),
        ("AWS_SESSION_TOKEN", "stray"),
        ("AWS_SKIP_SIGNATURE", "true"),
        ("GOOGLE_SKIP_SIGNATURE", "true"),
        ("AZURE_STORAGE_TOKEN", "stray"),
        ("AZURE_STORAGE_USE_EMULATOR", "true"),
        ("AZURITE_BLOB_STORAGE_URL", &other),
    ];
    run_again("no_variable_outranks_an_option_or_is_mixed_into_it", &meant, &variables);
    let requests = meant.requests();
    assert_eq!(requests.len(), 3);
    for (request, signed) in requests.iter().zip(["=dummy-id/", "Bearer dummy-token", "SharedKey"])
    {
        assert!(
            request.headers.contains(signed) && !request.headers.contains("stray"),
            "{request:?}"
        );
    }
}

#[test]
fn credentials_in_the_environment_go_to_an_endpoint_in_the_options() {
    if let Ok(endpoint) = env::var("MOCK_ENDPOINT") {
        let options =
            [("endpoint", &*endpoint), ("metadata_endpoint", &endpoint), ("allow_http", "true")];
        let builder =
            options.iter().fold(builder(), |it, (key, value)| it.option("s3://", key, *value));
        assert_eq!(
            list(&builder.read_environment(true).build().unwrap(), "s3://bucket").unwrap(),
            ["a"]
        );
        return;
    }
    let mock = bucket(&["a"]);
    let variables = [
        ("AWS_ACCESS_KEY_ID", "id"),
        ("AWS_SECRET_ACCESS_KEY", "secret"),
        ("AWS_SESSION_TOKEN", "own"),
    ];
    run_again("credentials_in_the_environment_go_to_an_endpoint_in_the_options", &mock, &variables);
    assert!(mock.requests()[0].headers.contains("x-amz-security-token: own"));
}
