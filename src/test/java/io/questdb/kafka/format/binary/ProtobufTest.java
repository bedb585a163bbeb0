package io.questdb.kafka.format.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import io.questdb.kafka.support.Descriptors;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Payload;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProtobufTest {
  private static final String STATES =
      "enum_type { name: 'E' value { name: 'OFF' number: 0 } value { name: 'ON' number: 1 } }";

  @Test
  void aTimestampKeepsItsNanoseconds() {
    byte[] time = Timestamp.newBuilder().setSeconds(1).setNanos(5).build().toByteArray();
    assertThat(read(time, Descriptors.WELL_KNOWN, "google.protobuf.Timestamp"))
        .isEqualTo("'1970-01-01T00:00:01.000000005Z'");
  }

  @Test
  void aStructIsItsValues() {
    ListValue.Builder list =
        ListValue.newBuilder()
            .addValues(Value.newBuilder().setNumberValue(1.5))
            .addValues(Value.newBuilder().setNullValue(NullValue.NULL_VALUE));
    Struct struct =
        Struct.newBuilder().putFields("a", Value.newBuilder().setListValue(list).build()).build();
    assertThat(read(struct.toByteArray(), Descriptors.WELL_KNOWN, "google.protobuf.Struct"))
        .isEqualTo("{'a':[1.5,null]}");
  }

  @Test
  void keepsPresenceEnumsAndUnsignedNumbers() {
    String fields =
        """
        oneof_decl { name: "_maybe" }
        field { name: "plain" number: 1 type: TYPE_INT32 }
        field { name: "maybe" number: 2 type: TYPE_INT32 oneof_index: 0 proto3_optional: true }
        field { name: "state" number: 3 type_name: "E" }
        field { name: "big" number: 4 type: TYPE_UINT32 }
        field { name: "wrapped" number: 5 type_name: ".google.protobuf.Int32Value" }
        """;
    assertThat(read("0800", fields)).isEqualTo("{'plain':0,'state':'OFF','big':0}");
    assertThat(read("1000180120ffffffff0f2a00", fields))
        .isEqualTo("{'plain':0,'maybe':0,'state':'ON','big':4294967295,'wrapped':0}");
    assertThat(read("1807", fields)).contains("'state':'7'");
  }

  @ParameterizedTest
  @CsvSource({
    "INT32,08edffffffffffffffff01,-19",
    "INT32,08edffffff0f,-19",
    "SINT32,0825,-19",
    "SINT64,0825,-19",
    "SFIXED32,0dedffffff,-19",
    "SFIXED64,09edffffffffffffff,-19",
    "FIXED32,0dedffffff,4294967277",
    "FIXED64,09ffffffffffffffff,18446744073709551615",
    "UINT64,08ffffffffffffffffff01,18446744073709551615",
    "FLOAT,0dcdcccc3d,0.1",
    "BOOL,0801,true"
  })
  void readsEachNumber(String type, String hex, String value) {
    assertThat(read(hex, field(type))).isEqualTo("{'temp':" + value + "}");
  }

  @Test
  void aMessageMayComeInParts() {
    String fields =
        """
        oneof_decl { name: "choice" }
        field { name: "list" number: 1 type: TYPE_INT32 label: LABEL_REPEATED }
        field { name: "at" number: 2 type_name: ".google.protobuf.Timestamp" }
        field { name: "a" number: 3 type: TYPE_INT32 oneof_index: 0 }
        field { name: "b" number: 4 type: TYPE_INT32 oneof_index: 0 }
        """;
    assertThat(read("0a020102" + "12020801" + "2007" + "0803" + "12021005" + "1808", fields))
        .isEqualTo("{'list':[1,2,3],'at':'1970-01-01T00:00:01.000000005Z','a':8}");
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"GROUP", "MESSAGE", "ENUM"})
  void aFieldOfAnotherWireTypeRejectsTheRecord(FieldDescriptor.Type type) {
    Map<String, String> encodings =
        Map.of(
            "0801", "[SU]?INT..|BOOL",
            "090100000000000000", "DOUBLE|S?FIXED64",
            "0a0161", "STRING|BYTES",
            "0b0c", "GROUP",
            "0d01000000", "FLOAT|S?FIXED32");
    encodings.forEach(
        (hex, types) -> {
          if (type.name().matches(types)) {
            assertThat(read(hex, field(type.name()))).startsWith("{'temp':");
          } else {
            assertThatThrownBy(() -> read(hex, field(type.name())))
                .hasMessageContainingAll("\"temp\"", "wire type", "protobuf.descriptor");
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "INT32,088080808010,over 32 bits",
    "UINT32,088080808010,over 32 bits",
    "STRING,0a01ff,UTF-8",
    "INT32,1001,none of that message's fields",
    "INT32,08010c,end-group tag",
    "STRING,0a0561,ended unexpectedly"
  })
  void whatWouldBeMisreadIsRejected(String type, String hex, String reason) {
    assertThatThrownBy(() -> read(hex, field(type))).hasMessageContaining(reason);
  }

  @Test
  void unknownFieldsGiveOneWarning() {
    Offline task =
        new Offline(
            Map.of(
                "value.format",
                "protobuf",
                "protobuf.descriptor",
                descriptor(field("INT32")),
                "protobuf.message",
                "M"));
    for (String hex : new String[] {"08011002", "08011803"}) {
      assertThat(task.convert(null, HexFormat.of().parseHex(hex)).rows()).hasSize(1);
    }
    assertThat(task.pipeline.warnings).singleElement().asString().contains("field number 2");
  }

  private static String field(String type) {
    return "field { name: 'temp' number: 1 type: TYPE_" + type + " }";
  }

  private static String descriptor(String fields) {
    return Descriptors.of("name: 'M' " + STATES + fields);
  }

  private static String read(String hex, String fields) {
    return read(HexFormat.of().parseHex(hex), descriptor(fields), "M");
  }

  private static String read(byte[] bytes, String descriptor, String message) {
    return Payload.read(
        bytes,
        "value.format",
        "protobuf",
        "protobuf.descriptor",
        descriptor,
        "protobuf.message",
        message);
  }
}
