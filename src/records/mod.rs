//! Game records as sites export them.
