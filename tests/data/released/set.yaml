longest_name_wins: true
sources:
- name: general
  folder: s3://bucket/in?region=eu
  include:
  - glob:*.{csv,txt}
  - glob:*, final.pdf
  - pattern: regex:^r_\d+\.csv$
    case: insensitive
  - nt:a<.b
  exclude:
  - dir:~*
  - regex:.*\.gz$
  short_names: replay
  normalize_unicode: true
  skip_temporary: true
  skip_hidden: false
  min_size: 1 B
  max_size: 10 MB
  modified_since: 1969-01-01T00:00:00Z
  modified_before: 2030-01-01T00:00:00.5Z
  min_age: 1h 30m
  done_marker:
    appended: '.001'
  expect_count: 2 to 5 files
  sort: modified descending, size, natural name
  limit: 3
  with_metadata: true
- name: '2024'
  type: file_group
  folder: C:\in
  source: '2024'
  pattern: ''
  extension: '001'
  map_root:
    'C:': mnt
  done_marker: .done
  expect_count: exactly 1 file
  sort: dir name descending
- name: ssis
  type: multi_flat_file
  connection: a.csv|\\server\share\b\*.csv
  map_root:
    \\server\share: mnt
  done_marker:
    replacing_extension: .ok
  expect_count: at least 1 file
  sort: ntfs name
- name: lobster
  type: file_folder
  folder: '@BOX@'
  filter: regex:@YEAR@.*
  case: insensitive
  variables:
    BOX: in
    YEAR: '2024'
  name_field: N
  path_field: P
  expect_count: at most 4 files
  sort: name
