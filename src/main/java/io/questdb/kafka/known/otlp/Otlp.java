package io.questdb.kafka.known.otlp;

import static com.google.protobuf.WireFormat.FieldType.BOOL;
import static com.google.protobuf.WireFormat.FieldType.BYTES;
import static com.google.protobuf.WireFormat.FieldType.DOUBLE;
import static com.google.protobuf.WireFormat.FieldType.INT64;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.proto.Protos;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.time.Instant;
import java.util.Base64;
import java.util.function.BiConsumer;

/** What OTLP's signals have in common: items in scopes in resources, and attributes. */
final class Otlp {
  private static final ProtoField RESOURCE = field(1, "resource", MESSAGE);
  private static final ProtoField RESOURCE_ATTRIBUTES = field(1, "attributes", MESSAGE);
  private static final ProtoField SCOPE = field(1, "scope", MESSAGE);
  private static final ProtoField SCOPE_NAME = field(1, "name", STRING);
  private static final ProtoField SCOPE_VERSION = field(2, "version", STRING);
  private static final ProtoField SCOPE_ATTRIBUTES = field(3, "attributes", MESSAGE);
  private static final ProtoField SCHEMA_URL = field(3, "schema_url", STRING);

  private static final ProtoField KEY = field(1, "key", STRING);
  private static final ProtoField VALUE = field(2, "value", MESSAGE);
  private static final ProtoField VALUES = field(1, "values", MESSAGE);
  private static final ProtoField STRING_VALUE = field(1, "string_value", STRING);
  private static final ProtoField BOOL_VALUE = field(2, "bool_value", BOOL);
  private static final ProtoField INT_VALUE = field(3, "int_value", INT64);
  private static final ProtoField DOUBLE_VALUE = field(4, "double_value", DOUBLE);
  private static final ProtoField ARRAY_VALUE = field(5, "array_value", MESSAGE);
  private static final ProtoField KVLIST_VALUE = field(6, "kvlist_value", MESSAGE);
  private static final ProtoField BYTES_VALUE = field(7, "bytes_value", BYTES);

  private final ParseLimits limits;
  final Protos protos;
  private final ProtoField resources;
  private final ProtoField scopes;
  private final ProtoField items;

  Otlp(ParseLimits limits, Warnings warnings, String signal, String itemsName) {
    this.limits = limits;
    protos = new Protos(limits, warnings);
    resources = field(1, "resource_" + signal, MESSAGE);
    scopes = field(2, "scope_" + signal, MESSAGE);
    items = field(2, itemsName, MESSAGE);
  }

  /** Each metric or log record, with the columns of its scope and resource. */
  void forEachItem(Value value, BiConsumer<Proto, Row.Shared> action) {
    Proto request = protos.open(value);
    request.expect(resources);
    protos.warnOfUnknownFields(request, "request", 1);
    request.forEach(
        resources,
        ofResource -> {
          ofResource.expect(scopes, RESOURCE, SCHEMA_URL);
          protos.warnOfUnknownFields(ofResource, resources.name(), 3);
          Row.Shared resource = resource(ofResource.message(RESOURCE));
          ofResource.forEach(
              scopes,
              ofScope -> {
                ofScope.expect(items, SCOPE, SCHEMA_URL);
                protos.warnOfUnknownFields(ofScope, scopes.name(), 3);
                Row.Shared scope = scope(ofScope.message(SCOPE), resource);
                ofScope.forEach(items, item -> action.accept(item, scope));
              });
        });
  }

  private Row.Shared resource(Proto resource) {
    protos.warnOfUnknownFields(resource, "resource", 3);
    Row row = new Row(limits);
    Row others = new Row(limits);
    resource.forEach(
        RESOURCE_ATTRIBUTES,
        pair -> {
          String key = pair.text(KEY);
          Value value = any(pair.message(VALUE), 0);
          if (key.equals("service.name") && value.kind == Value.Kind.TEXT) {
            row.symbol("service", value.text());
          } else {
            others.put(key, value);
          }
        });
    return row.object("resource", others).share();
  }

  private Row.Shared scope(Proto scope, Row.Shared resource) {
    protos.warnOfUnknownFields(scope, "scope", 4);
    return new Row(limits)
        .symbol("scope", scope.text(SCOPE_NAME))
        .symbol("scope_version", scope.text(SCOPE_VERSION))
        .object("scope_attr", attributes(scope, SCOPE_ATTRIBUTES, 0))
        .share(resource);
  }

  /** A row with the item's time, where it has one, and attributes. */
  Row row(long nanos, Proto item, ProtoField attributes) {
    Row row = new Row(limits);
    if (nanos != 0) {
      row.unsigned("ts", nanos);
    }
    return row.put("attr", attributes(item, attributes, 0).build());
  }

  static void putTime(Row row, String name, long nanos) {
    if (nanos > 0) {
      row.put(name, Value.ofTime(Instant.ofEpochSecond(0, nanos), nanos));
    }
  }

  private Row attributes(Proto owner, ProtoField field, int depth) {
    Row attributes = new Row(limits);
    owner.forEach(field, pair -> attributes.put(pair.text(KEY), any(pair.message(VALUE), depth)));
    return attributes;
  }

  Value any(Proto any, int depth) {
    limits.checkDepth(depth);
    if (any.has(STRING_VALUE)) {
      return Value.ofText(any.text(STRING_VALUE), null);
    } else if (any.has(INT_VALUE)) {
      return Value.ofWhole(any.whole(INT_VALUE), null);
    } else if (any.has(BOOL_VALUE)) {
      return Value.ofBoolean(any.whole(BOOL_VALUE) != 0);
    } else if (any.has(DOUBLE_VALUE)) {
      return Value.ofDouble(any.real(DOUBLE_VALUE), null);
    } else if (any.has(BYTES_VALUE)) {
      return Value.ofText(Base64.getEncoder().encodeToString(any.bytes(BYTES_VALUE)), null);
    } else if (any.has(KVLIST_VALUE)) {
      return attributes(any.message(KVLIST_VALUE), VALUES, depth + 1).build();
    } else if (any.has(ARRAY_VALUE)) {
      Row array = new Row(limits);
      any.message(ARRAY_VALUE).forEach(VALUES, element -> array.add(any(element, depth + 1)));
      return array.array();
    }
    any.expect(
        STRING_VALUE, INT_VALUE, BOOL_VALUE, DOUBLE_VALUE, BYTES_VALUE, KVLIST_VALUE, ARRAY_VALUE);
    return Value.ofNull();
  }
}
