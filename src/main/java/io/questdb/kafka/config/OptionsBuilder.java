package io.questdb.kafka.config;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigDef.Width;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Defines options in the order and the groups that forms and the manual show them. */
abstract class OptionsBuilder {
  final ConfigDef definition = new ConfigDef();
  private String group = "";

  /** An option that is defined once it has its meaning. */
  final class Draft {
    private final String name;
    private final String label;
    private final ConfigDef.Type type;
    private final Importance importance;
    private @Nullable Object initial;
    private ConfigDef.@Nullable Validator validator;
    private ConfigDef.@Nullable Recommender recommender;

    Draft(String name, String label, ConfigDef.Type type, Importance importance) {
      this.name = name;
      this.label = label;
      this.type = type;
      this.importance = importance;
    }

    Draft byDefault(@Nullable Object value) {
      initial = value;
      return this;
    }

    void means(String doc) {
      Width width = recommender != null || validator != null ? Width.SHORT : Width.LONG;
      int order = definition.names().size();
      definition.define(
          name, type, initial, validator, importance, doc, group, order, width, label, recommender);
    }
  }

  void group(String name) {
    group = name;
  }

  Draft text(String name, String label, Importance importance) {
    return new Draft(name, label, ConfigDef.Type.STRING, importance);
  }

  Draft secret(String name, String label, Importance importance) {
    return new Draft(name, label, ConfigDef.Type.PASSWORD, importance);
  }

  Draft number(String name, String label, Number initial, Range range) {
    ConfigDef.Type type = initial instanceof Long ? ConfigDef.Type.LONG : ConfigDef.Type.INT;
    Draft option = new Draft(name, label, type, Importance.LOW);
    option.validator = range;
    return option.byDefault(initial);
  }

  Draft flag(String name, String label, @Nullable Boolean initial) {
    Draft option = new Draft(name, label, ConfigDef.Type.BOOLEAN, Importance.LOW);
    option.recommender = new Choice(List.of(true, false));
    return option.byDefault(initial);
  }

  /** The first value is the default. */
  Draft choice(String name, String label, Object... values) {
    Draft option = text(name, label, Importance.MEDIUM);
    Choice choice = new Choice(List.of(values));
    option.validator = choice;
    option.recommender = choice;
    return option.byDefault(values[0]);
  }

  private record Choice(List<Object> values) implements ConfigDef.Validator, ConfigDef.Recommender {
    @Override
    public void ensureValid(String name, @Nullable Object value) {
      if (values.stream()
          .noneMatch(legal -> legal.toString().equalsIgnoreCase(String.valueOf(value)))) {
        throw new ConfigException(name, value, "it must be one of " + values);
      }
    }

    @Override
    public List<Object> validValues(String name, Map<String, Object> config) {
      return values;
    }

    @Override
    public boolean visible(String name, Map<String, Object> config) {
      return true;
    }
  }
}
