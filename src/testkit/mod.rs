//! Strategies and checks for testing other matchers and listers against this crate's rules.
