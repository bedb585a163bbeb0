// Writes confluent.json: what Confluent's own serializers make of invented readings, and the schemas
// that they register. No build runs it. With Node 20, in a folder of its own:
//   npm install --ignore-scripts @confluentinc/schemaregistry@1.10.1
//   node confluent.js > confluent.json
const sr = require('@confluentinc/schemaregistry');
const pb = require('@bufbuild/protobuf');
const wkt = require('@bufbuild/protobuf/wkt');
const { file_confluent_types_decimal: decimal } =
  require('@confluentinc/schemaregistry/dist/confluent/types/decimal_pb');
const { file_confluent_meta: meta } = require('@confluentinc/schemaregistry/dist/confluent/meta_pb');
const { file_google_type_money: money } =
  require('@confluentinc/schemaregistry/dist/google/type/money_pb');

const { KEY, VALUE } = sr.SerdeType;
const client = sr.SchemaRegistryClient.newClient({ baseURLs: ['mock://'] });
const records = {};

const record = (name, fields) => ({ type: 'record', name, namespace: 'plant', fields });
const register = (subject, schema, references = []) =>
  client.register(subject, { schemaType: 'AVRO', schema: JSON.stringify(schema), references }, false);

async function avro() {
  const latest = { useLatestVersion: true };
  const write = (topic, datum, kind = VALUE, options = {}, headers) =>
    new sr.AvroSerializer(client, kind, { ...latest, ...options }).serialize(topic, datum, headers);
  const first = [
    { name: 'ts', type: { type: 'long', logicalType: 'timestamp-micros' } },
    { name: 'site', type: 'plant.Site' },
    { name: 'state', type: 'plant.State' },
    { name: 'kwh', type: ['null', 'double'] }];
  const references = [{ name: 'plant.Site', subject: 'plant/site', version: 1 },
    { name: 'plant.State', subject: 'plant/state', version: 1 }];
  await register('plant/state', { type: 'enum', name: 'plant.State', symbols: ['OFF', 'ON'] });
  await register('plant/site', record('Site', [{ name: 'name', type: 'string' }]));
  await register('meters-key', record('Meter', [{ name: 'serial', type: 'long' }]));
  await register('meters-value', record('Reading', first), references);
  await register('later-value',
    record('Reading', [{ name: 'note', type: 'string', default: '' }, ...first]), references);

  const reading = { ts: 1767225600000001, site: { name: 'Zürich' }, state: 'ON', kwh: 1.5 };
  const key = await write('meters', { serial: 70001 }, KEY);
  records.avro = { key, value: await write('meters', reading) };
  records.evolved = { key, value: await write('later', { ...reading, note: 'new', kwh: null }) };
  const headers = {};
  records.avroByHeader = { headers, value:
    await write('meters', reading, VALUE, { schemaIdSerializer: sr.HeaderSchemaIdSerializer }, headers) };
}

async function protobuf() {
  const field = (number, name, type, typeName = null, label = 'LABEL_OPTIONAL') =>
    ({ number, name, type: 'TYPE_' + type, typeName, label });
  const files = [wkt.file_google_protobuf_timestamp, wkt.file_google_protobuf_descriptor, meta, money]
    .map(file => file.proto);
  files.push({ ...decimal.proto, name: 'confluent/type/decimal.proto' });
  const own = [
    { name: 'plant/site.proto', package: 'plant', syntax: 'proto3',
      messageType: [{ name: 'Site', field: [field(1, 'name', 'STRING')] }] },
    { name: 'plant/reading.proto', package: 'plant', syntax: 'proto3',
      dependency: ['plant/site.proto', 'google/protobuf/timestamp.proto', 'confluent/meta.proto',
        'confluent/type/decimal.proto', 'google/type/money.proto'],
      messageType: [
        { name: 'Reading', field: [
          field(1, 'ts', 'MESSAGE', '.google.protobuf.Timestamp'),
          field(2, 'site', 'MESSAGE', '.plant.Site'),
          field(3, 'kwh', 'MESSAGE', '.confluent.type.Decimal'),
          field(4, 'cost', 'MESSAGE', '.google.type.Money')] },
        { name: 'Alarm',
          field: [field(1, 'tags', 'MESSAGE', '.plant.Alarm.TagsEntry', 'LABEL_REPEATED')],
          nestedType: [
            { name: 'TagsEntry', options: { mapEntry: true },
              field: [field(1, 'key', 'STRING'), field(2, 'value', 'STRING')] },
            { name: 'Raised', field: [field(1, 'level', 'INT32')] },
            { name: 'Cleared', field: [field(1, 'by', 'STRING')] }] }] }];
  files.push(...own.map(file => pb.fromJson(wkt.FileDescriptorProtoSchema, file)));
  const registry = pb.createFileRegistry(pb.create(wkt.FileDescriptorSetSchema, { file: files }));
  const write = (type, message, kind = VALUE, options = {}, headers) =>
    new sr.ProtobufSerializer(client, kind, { autoRegisterSchemas: true, registry, ...options })
      .serialize('plant', pb.create(registry.getMessage(type), message), headers);

  records.firstMessage = {
    key: await write('plant.Site', { name: 'Lyon' }, KEY),
    value: await write('plant.Reading', {
      ts: { seconds: 1767225600n, nanos: 1000 }, site: { name: 'Lyon' },
      kwh: { value: Uint8Array.of(0x07, 0xcf), scale: 2 }, cost: { currencyCode: 'EUR', units: 3n } }) };
  records.secondMessage = { value: await write('plant.Alarm', { tags: { line: 'b' } }) };
  records.nestedMessage = { value: await write('plant.Alarm.Cleared', { by: 'Ana' }) };
  const headers = {};
  records.protobufByHeader = { headers, value: await write('plant.Alarm.Raised', { level: 3 }, VALUE,
    { schemaIdSerializer: sr.HeaderSchemaIdSerializer }, headers) };
}

async function json() {
  records.jsonKey = { value: records.avro.value, key:
    await new sr.JsonSerializer(client, KEY, { autoRegisterSchemas: true }).serialize('json', { serial: 7 }) };
}

async function main() {
  await avro();
  await protobuf();
  await json();
  const schemas = [];
  for (const subject of await client.getAllSubjects()) {
    const { id, guid, version, schemaType, references, schema } = await client.getLatestSchemaMetadata(subject);
    schemas.push({ subject, version, id, guid, schemaType, references, schema });
  }
  const line = value => JSON.stringify(value, (_, v) => v?.type === 'Buffer' ? Buffer.from(v.data).toString('hex') : v);
  console.log('{"schemas": [\n' + schemas.map(line).join(',\n') + '],\n"records": {\n'
    + Object.entries(records).map(([name, r]) => `"${name}": ${line(r)}`).join(',\n') + '}}');
}

main();
