package io.questdb.kafka.known;

import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code bids} and {@code asks}: one side of a book as {@code [[prices], [sizes]]}. */
public final class OrderBook {
  private static final List<String> PRICES = List.of("price", "px", "p", "price_level", "rate");
  private static final List<String> SIZES =
      List.of("size", "sz", "quantity", "qty", "q", "new_quantity", "amount", "volume", "s", "v");

  private record Level(double price, double size) {}

  private OrderBook() {}

  public static Value bids(Value side) throws KnownFunction.WrongShape {
    return side("bids", side, -1);
  }

  public static Value asks(Value side) throws KnownFunction.WrongShape {
    return side("asks", side, 1);
  }

  private static Value side(String name, Value side, int order) throws KnownFunction.WrongShape {
    try {
      return side.isNull() ? side : bestFirst(side, order);
    } catch (IllegalArgumentException e) {
      throw new KnownFunction.WrongShape(name, "levels as pairs, objects or a map by price", e);
    }
  }

  /** A side with no level is null, since an empty array would not tell its column's type. */
  private static Value bestFirst(Value side, int order) {
    if (!side.hasMembers()) {
      throw new IllegalArgumentException("it is " + ValueText.shown(side));
    }
    List<Level> levels = new ArrayList<>();
    for (Value level = side.first(); level != null; level = level.next) {
      levels.add(
          side.kind == Value.Kind.ARRAY
              ? level(level)
              : new Level(
                  number(Value.ofText(level.name, null)),
                  number(level.kind == Value.Kind.OBJECT ? named(level, SIZES) : level)));
    }
    if (levels.isEmpty()) {
      return Value.ofNull();
    }
    levels.sort(Comparator.comparingDouble(level -> order * level.price));
    Value.Members prices = new Value.Members();
    Value.Members sizes = new Value.Members();
    for (Level level : levels) {
      prices.add("", Value.ofDouble(level.price, null));
      sizes.add("", Value.ofDouble(level.size, null));
    }
    Value.Members both = new Value.Members();
    both.add("", prices.as(Value.Kind.ARRAY));
    both.add("", sizes.as(Value.Kind.ARRAY));
    return both.as(Value.Kind.ARRAY);
  }

  /** Some exchanges follow the pair with a time or a number of orders. */
  private static Level level(Value level) {
    if (level.kind == Value.Kind.OBJECT) {
      return new Level(number(named(level, PRICES)), number(named(level, SIZES)));
    }
    Value price = level.kind == Value.Kind.ARRAY ? level.first() : null;
    if (price == null || price.next == null) {
      throw new IllegalArgumentException("a level is " + ValueText.shown(level));
    }
    return new Level(number(price), number(price.next));
  }

  private static Value named(Value level, List<String> names) {
    for (String name : names) {
      for (Value member = level.first(); member != null; member = member.next) {
        if (member.name.equalsIgnoreCase(name)) {
          return member;
        }
      }
    }
    throw new IllegalArgumentException("a level has none of " + String.join(", ", names));
  }

  private static double number(Value value) {
    try {
      return Numbers.toDouble(value);
    } catch (TypeMismatchException e) {
      throw new IllegalArgumentException(
          "a level has " + ValueText.shown(value) + ": " + e.getMessage(), e);
    }
  }
}
