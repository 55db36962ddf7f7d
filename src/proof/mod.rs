//! Property tests: the fast paths against the oracle.
