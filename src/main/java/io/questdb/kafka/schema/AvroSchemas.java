package io.questdb.kafka.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.questdb.kafka.text.Text;
import java.util.List;
import java.util.Objects;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Parses writers' schemas, wherever they come from. */
public final class AvroSchemas {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Producers in other languages allow names that Avro does not, such as {@code unit-price}. */
  private static final NameValidator PRINTABLE =
      new NameValidator() {
        @Override
        public Result validate(@Nullable String name) {
          return name != null && isPrintable(name) ? OK : new Result("a name is not printable");
        }
      };

  private AvroSchemas() {}

  /**
   * The last of the schemas, which may use the types of those before it. Throws
   * IllegalArgumentException.
   */
  public static Schema parse(List<String> texts) {
    // Only a reader's schema has a use for its defaults.
    Schema.Parser parser = new Schema.Parser(PRINTABLE).setValidateDefaults(false);
    try {
      Schema last = null;
      for (String text : texts) {
        refuseUnprintableTypes(JSON.readTree(text));
        last = parser.parse(text);
      }
      return Objects.requireNonNull(last);
    } catch (JsonProcessingException e) {
      throw invalid(e.getOriginalMessage());
    } catch (RuntimeException e) {
      throw invalid(String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      throw invalid("it is nested too deeply");
    }
  }

  /** Avro would write them to the log as they are. */
  private static void refuseUnprintableTypes(JsonNode node) {
    if (!isPrintable(node.path("logicalType").asText())) {
      throw new IllegalArgumentException("a logical type is not printable");
    }
    node.forEach(AvroSchemas::refuseUnprintableTypes);
  }

  private static boolean isPrintable(String text) {
    return text.chars().noneMatch(Character::isISOControl);
  }

  private static IllegalArgumentException invalid(String problem) {
    return new IllegalArgumentException("it is no Avro schema: " + Text.oneLine(problem, 200));
  }
}
