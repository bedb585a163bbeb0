# A header is the field header_<name> to each option that names it.

- name: the row's time and a natural key
  config: {timestamp.field.name: header_ce_time, dedup.keys: header_ce_id, symbols: header_ce_id}
  records:
    - {value: '{"kwh":1.25}', headers: {ce_id: e1, ce_time: "2026-01-01T01:00:00+01:00"}}
    - {value: '{"kwh":1.5}', headers: {ce-id: e2, CE-Time: "1767225601000"}}
    - {value: '{"kwh":2}', headers: {ce_id: e3}}
    - {value: '{"kwh":2}', headers: {ce_id: e4, ce_time: soon}}
    - {value: '{"kwh":2}', headers: {ce_time: "2026-01-01T00:00:02Z"}}
  keys: [header_ce_time, header_ce_id]
  types: {header_ce_time: TIMESTAMP, header_ce_id: SYMBOL}
  rows: |
    {"header_ce_time":"2026-01-01T00:00:00.000000Z","header_ce_id":"e1","kwh":1.25}
    {"header_ce_time":"2026-01-01T00:00:01.000000Z","header_ce_id":"e2","kwh":1.5}
  rejected: {2: [header_ce_time, headers], 3: [soon], 4: [header_ce_id, headers]}
- name: the lists of types, by name and by pattern
  config: {symbols: "header_x_*,*", doubles: header_load, timestamp.string.fields: header_sent}
  records:
    - {value: '{"a":"b"}', headers: {x_site: "007", load: "1.50", sent: "2026-01-01T00:00:00Z", authorization: secret}}
  types: {header_x_site: SYMBOL, header_load: DOUBLE, header_sent: TIMESTAMP, header_authorization: null}
  rows: |
    {"a":"b","header_x_site":"007","header_load":1.5,"header_sent":"2026-01-01T00:00:00.000000Z"}
- name: renamed, as it is sent or as its column
  config: {fields.rename: "header_X-Tenant:tenant,header_ce_time:at,header_n:n", timestamp.field.name: at, dedup.keys: tenant, symbols: tenant}
  records:
    - {value: '{"a":1}', headers: {X-Tenant: acme, Ce-Time: "2026-01-01T00:00:00Z"}}
    - {value: '{"n":1}', headers: {X-Tenant: acme, Ce-Time: "2026-01-01T00:00:01Z", n: "2"}}
  keys: [at, tenant]
  rows: |
    {"at":"2026-01-01T00:00:00.000000Z","tenant":"acme","a":1}
  rejected: {1: [header_n, both land]}
- name: excluded and rescued
  config: {columns: "header_n LONG", symbols: "header_*", fields.exclude: header_token, rescue.column: rescued}
  records:
    - {value: '{"a":1}', headers: {t: x, n: many, token: secret}}
  types: {header_token: null}
  rows: |
    {"a":1,"header_t":"x","rescued":"{\"header_n\":\"many\"}"}
- name: a field of the message comes before the header
  config: {symbols: header_site}
  records:
    - {value: '{"header_site":"own"}', headers: {site: sent}}
    - {value: '{"header_site":null}', headers: {site: sent}}
  rows: |
    {"header_site":"own"}
    {"header_site":"sent"}
- name: each row of a record has them
  config: {split.field: ., timestamp.field.name: header_at, symbols: header_site}
  records:
    - {value: '[{"a":1},{"a":2}]', headers: {at: "2026-01-01T00:00:00Z", site: north}}
  rows: |
    {"header_at":"2026-01-01T00:00:00.000000Z","a":1,"header_site":"north","kafka_index":0}
    {"header_at":"2026-01-01T00:00:00.000000Z","a":2,"header_site":"north","kafka_index":1}
- name: a part of the table's name
  config: {table: "${topic}_${value.header_kind}"}
  records:
    - {value: '{"a":1}', headers: {kind: cpu}}
  table: $T_cpu
  rows: |
    {"a":1}
