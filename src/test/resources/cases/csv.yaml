# Records that hold a CSV as a spreadsheet saves it.

- name: what stands above the header gives no row
  only: raw
  config: {value.format: csv, csv.columns: "ts,site,kwh,note", timestamp.field.name: ts}
  records:
    - value: "sep=,\r\nFlow,,,\r\n# by the hour\r\nExported:,2026-01-01\r\n\r\nts,site,kwh,note\r\n1767225600,a,1,\r\n"
    - value: "sep=,"
    - value: "1767225601,,,\nts,site,kwh,note\n1767225602,b,2,"
    - value: "Flow,,,\n1767225603,c,3,"
    - value: "ts,note,kwh,site\n1767225604,x,4,d"
  rows: |
    {"site":"a","kwh":1,"kafka_index":0}
    {"kafka_index":0}
    {"site":"b","kwh":2,"kafka_index":1}
  rejected: {3: [Flow], 4: [order, csv.columns]}
- name: without csv.columns, a title is not taken for the header
  only: raw
  config: {value.format: csv}
  records:
    - value: "Flow,,\nts,site,kwh\n1767225600,a,1"
    - value: "Flow\nts,site,kwh\n1767225600,a,1"
    - value: "site\na"
  rows: |
    {"site":"a","kafka_index":0}
  rejected: {0: [title], 1: [title]}
