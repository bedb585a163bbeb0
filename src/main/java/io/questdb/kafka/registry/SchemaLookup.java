package io.questdb.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.schema.AvroSchemas;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.text.Text;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches one schema, and all that it refers to, from one address. */
final class SchemaLookup {
  static final RegisteredSchema UNKNOWN =
      new RegisteredSchema.Unusable("the registry does not know that id");

  private static final int MAX_BYTES = 2 << 20;
  private static final int MAX_REFERENCES = 500;

  /** Makes a registry give a descriptor in base64, in place of the text of a .proto file. */
  private static final String SERIALIZED = "format=serialized";

  private final RegistryHttp http;
  private final Set<String> referenceNames = new HashSet<>();

  /** Each comes after those that it refers to. */
  private final List<Part> parts = new ArrayList<>();

  private int size;

  private record Part(String name, String text) {}

  /** Asking again would not help. */
  private static final class UnusableException extends Exception {
    private static final long serialVersionUID = 1;

    UnusableException(String reason) {
      super(reason);
    }
  }

  SchemaLookup(RegistryHttp http) {
    this.http = http;
  }

  RegisteredSchema find(SchemaId id) {
    String path = (id.guid() == null ? "/schemas/ids/" : "/schemas/guids/") + id;
    try {
      // Some registries refuse a format for a schema of another type, so the type comes first.
      JsonNode schema = answer(path, get(path));
      if (schema == null) {
        return UNKNOWN;
      }
      String type = schema.path("schemaType").asText("AVRO");
      return switch (type) {
        case "AVRO" -> avro(schema);
        case "PROTOBUF" -> protobuf(path + "?" + SERIALIZED);
        case "JSON" -> new RegisteredSchema.Json();
        default -> throw new UnusableException("it has the unknown type " + Text.quote(type));
      };
    } catch (UnusableException e) {
      return new RegisteredSchema.Unusable(String.valueOf(e.getMessage()));
    }
  }

  private RegisteredSchema avro(JsonNode schema) throws UnusableException {
    collect("", schema, "");
    try {
      return new RegisteredSchema.Avro(
          AvroSchemas.parse(parts.stream().map(Part::text).toList()), size);
    } catch (IllegalArgumentException e) {
      throw new UnusableException(String.valueOf(e.getMessage()));
    }
  }

  private RegisteredSchema protobuf(String path) throws UnusableException {
    RegistryHttp.Response response = get(path);
    if (response.status() == HttpURLConnection.HTTP_NOT_IMPLEMENTED) {
      return new RegisteredSchema.ProtobufSource();
    }
    JsonNode schema = answer(path, response);
    if (schema == null) {
      return UNKNOWN;
    } else if (schema.path("schema").asText().chars().anyMatch(c -> c == '{' || c == ';')) {
      return new RegisteredSchema.ProtobufSource();
    }
    collect("", schema, "&" + SERIALIZED);
    ProtobufFiles files = new ProtobufFiles();
    try {
      parts.forEach(part -> files.add(part.name, part.text));
      return new RegisteredSchema.Protobuf(files.get(""), size);
    } catch (IllegalArgumentException e) {
      throw new UnusableException(String.valueOf(e.getMessage()));
    }
  }

  /** Where two versions have one name, the first counts, as it does for Confluent's serializers. */
  private void collect(String name, JsonNode schema, String format) throws UnusableException {
    for (JsonNode reference : schema.path("references")) {
      String referenceName = reference.path("name").asText();
      String subject = reference.path("subject").asText();
      int version = reference.path("version").asInt();
      String path =
          "/subjects/%s/versions/%s?deleted=true%s"
              .formatted(URLEncoder.encode(subject, UTF_8).replace("+", "%20"), version, format);
      if (referenceNames.add(referenceName)) {
        if (referenceNames.size() > MAX_REFERENCES) {
          throw new UnusableException("it has more than " + MAX_REFERENCES + " references");
        }
        JsonNode referred = answer(path, get(path));
        if (referred == null) {
          throw new UnusableException(
              "it refers to version %s of %s, which the registry does not know"
                  .formatted(version, Text.quote(subject)));
        }
        collect(referenceName, referred, format);
      }
    }
    parts.add(new Part(name, schema.path("schema").asText()));
  }

  private RegistryHttp.Response get(String path) throws UnusableException {
    RegistryHttp.Response response = http.get(path, MAX_BYTES - size);
    size += response.size();
    if (size > MAX_BYTES && response.status() == HttpURLConnection.HTTP_OK) {
      throw new UnusableException(
          "with its references it passes the limit of " + MAX_BYTES + " bytes");
    }
    return response;
  }

  /** Null if the registry itself says that it has no such schema. */
  private @Nullable JsonNode answer(String path, RegistryHttp.Response response) {
    if (response.status() == HttpURLConnection.HTTP_OK
        && response.body().path("schema").isTextual()) {
      return response.body();
    } else if (response.status() == HttpURLConnection.HTTP_NOT_FOUND
        && (response.body().path("error_code").asInt() / 100 == HttpURLConnection.HTTP_NOT_FOUND
            || isUnknownToALiveRegistry(path, response))) {
      return null;
    }
    throw http.failure(response);
  }

  /**
   * A 404 without a code such as 40403 may be a proxy's, or that of a wrong path. It may also be
   * that of a registry that has no GUIDs, and then one record would hold up the task for good.
   */
  private boolean isUnknownToALiveRegistry(String path, RegistryHttp.Response response) {
    return (response.body().isObject() || response.size() == 0)
        && http.get("/schemas/types", MAX_BYTES).body().isArray()
        && http.get(path, 0).status() == HttpURLConnection.HTTP_NOT_FOUND;
  }
}
