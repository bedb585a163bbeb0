package io.questdb.kafka.known.proto;

import com.google.protobuf.WireFormat.FieldType;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.math.BigInteger;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message that JSON or a descriptor has made values of. Either spelling of a name is read. */
record ParsedProto(Value object) implements Proto {
  private static final Pattern HEX_ID = Pattern.compile("\\p{XDigit}{16}|\\p{XDigit}{32}");

  private @Nullable Value member(ProtoField field) {
    Value member = object.first();
    while (member != null && !field.isNamed(member.name)) {
      member = member.next;
    }
    return member;
  }

  private @Nullable Value find(ProtoField field) {
    Value member = member(field);
    return member == null || member.kind == Value.Kind.NULL ? null : member;
  }

  @Override
  public boolean has(ProtoField field) {
    Value member = find(field);
    return member != null && (member.kind != Value.Kind.ARRAY || member.first() != null);
  }

  @Override
  public boolean hasOtherThan(ProtoField... known) {
    return members(object)
        .anyMatch(member -> Stream.of(known).noneMatch(field -> field.isNamed(member.name)));
  }

  @Override
  public long whole(ProtoField field) {
    Value member = find(field);
    return member == null ? 0 : whole(field, member);
  }

  private static long whole(ProtoField field, Value value) {
    if (value.kind == Value.Kind.WHOLE
        || (value.kind == Value.Kind.BOOLEAN && field.type() == FieldType.BOOL)) {
      return value.number;
    }
    try {
      BigInteger number = Numbers.exact(value).toBigIntegerExact();
      boolean unsigned = field.type() == FieldType.UINT64 || field.type() == FieldType.FIXED64;
      return unsigned && number.signum() > 0 && number.bitLength() == Long.SIZE
          ? number.longValue()
          : number.longValueExact();
    } catch (TypeMismatchException | ArithmeticException e) {
      throw field.misfit("is no integer of 64 bits");
    }
  }

  /** A null is NaN, since jq turns NaN into null. */
  @Override
  public double real(ProtoField field) {
    Value member = member(field);
    return member == null ? 0 : real(field, member);
  }

  private static double real(ProtoField field, Value value) {
    try {
      return switch (value.kind) {
        case NULL -> Double.NaN;
        case DOUBLE -> value.asDouble();
        case WHOLE -> (double) value.number;
        case DECIMAL -> value.decimal().doubleValue();
        case TEXT -> Double.parseDouble(value.text());
        default -> throw field.misfit("is no number");
      };
    } catch (NumberFormatException e) {
      throw field.misfit("is no number");
    }
  }

  @Override
  public String text(ProtoField field) {
    Value member = find(field);
    return member == null ? "" : of(Value.Kind.TEXT, field, member).text();
  }

  @Override
  public byte[] bytes(ProtoField field) {
    Value member = find(field);
    return member != null && member.kind == Value.Kind.BYTES
        ? member.bytes()
        : Base64.getDecoder().decode(text(field));
  }

  @Override
  public String hex(ProtoField field) {
    Value member = find(field);
    return member != null
            && member.kind == Value.Kind.TEXT
            && HEX_ID.matcher(member.text()).matches()
        ? member.text().toLowerCase(Locale.ROOT)
        : Proto.super.hex(field);
  }

  @Override
  public long constant(ProtoField field, List<String> names) {
    Value member = find(field);
    String name =
        member != null && member.kind == Value.Kind.TEXT
            ? member.text().substring(member.text().lastIndexOf('_') + 1)
            : "";
    return names.contains(name) ? names.indexOf(name) : whole(field);
  }

  @Override
  public Proto message(ProtoField field) {
    Value member = find(field);
    return new ParsedProto(
        member == null
            ? Value.ofMembers(Value.Kind.OBJECT, null)
            : of(Value.Kind.OBJECT, field, member));
  }

  @Override
  public void forEach(ProtoField field, Consumer<Proto> action) {
    elements(field)
        .forEach(element -> action.accept(new ParsedProto(of(Value.Kind.OBJECT, field, element))));
  }

  @Override
  public long[] wholes(ProtoField field) {
    return elements(field).mapToLong(element -> whole(field, element)).toArray();
  }

  @Override
  public double[] reals(ProtoField field) {
    return elements(field).mapToDouble(element -> real(field, element)).toArray();
  }

  @Override
  public List<String> texts(ProtoField field) {
    return elements(field).map(element -> of(Value.Kind.TEXT, field, element).text()).toList();
  }

  private Stream<Value> elements(ProtoField field) {
    Value member = find(field);
    return member == null ? Stream.empty() : members(of(Value.Kind.ARRAY, field, member));
  }

  private static Stream<Value> members(Value container) {
    return Stream.iterate(container.first(), Objects::nonNull, member -> member.next);
  }

  private static Value of(Value.Kind kind, ProtoField field, Value value) {
    if (value.kind != kind) {
      throw field.misfit("is no " + kind.name().toLowerCase(Locale.ROOT));
    }
    return value;
  }
}
