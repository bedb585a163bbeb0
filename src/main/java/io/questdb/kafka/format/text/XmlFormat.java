package io.questdb.kafka.format.text;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.UntypedText;
import io.questdb.kafka.value.Value;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The root's attributes and children, by their local names. */
public final class XmlFormat implements Format {
  private static final int VALUES_PER_NAME = 12;

  private final Payloads payloads;
  private final ParseLimits limits;
  private final UntypedText untyped;
  private final String splitField;
  private final TextMeter meter;
  private Set<String> schemaPrefixes = new HashSet<>();
  private Set<String> names = new HashSet<>();

  public XmlFormat(FieldConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    meter = new TextMeter(limits);
    untyped = new UntypedText(config.payload().decimalComma());
    splitField = config.jq().isEmpty() ? config.splitField() : "";
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.require(blank.record());
    // A factory keeps its last reader, with buffers as large as that message.
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Binding namespaces takes time by the square of their number, which nothing limits.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    try {
      XMLStreamReader xml =
          blank.record().value() instanceof String
              ? factory.createXMLStreamReader(new StringReader(payloads.text(blank.record())))
              : factory.createXMLStreamReader(new ByteArrayInputStream(bytes));
      while (xml.hasNext()) {
        int event = next(xml);
        if (event == XMLStreamConstants.DTD) {
          throw Rejection.Cause.MALFORMED.because(
              "The XML has a DTD, which could read files or grow without bound. Send it without its"
                  + " DOCTYPE.");
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          messages.add(blank.with(element(xml, splitField, 0)));
        }
      }
    } catch (XMLStreamException | RuntimeException e) {
      throw FormatAdvice.malformed("XML", e, bytes, Guess.XML);
    } finally {
      names = new HashSet<>();
      schemaPrefixes = new HashSet<>();
      meter.reset();
    }
  }

  private int next(XMLStreamReader xml) throws XMLStreamException {
    int event = xml.next();
    if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
      name("", xml.getPITarget());
    }
    return event;
  }

  /** With its prefix. The parser keeps each name that it meets, so a new one is counted. */
  private String name(String prefix, String rest) {
    String name = prefix.isEmpty() ? rest : prefix + ":" + rest;
    if (names.add(name)) {
      for (int i = 0; i < VALUES_PER_NAME; i++) {
        limits.countValue();
      }
    }
    return meter.count(name);
  }

  private static String local(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** Without those that declare namespaces, or speak to a validator. */
  private Map<String, List<Value>> attributes(XMLStreamReader xml) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributePrefix(i).equals(XMLConstants.XMLNS_ATTRIBUTE)
          && xml.getAttributeValue(i).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
        schemaPrefixes.add(xml.getAttributeLocalName(i));
      }
    }
    Map<String, List<Value>> fields = new LinkedHashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      limits.countValue();
      String prefix = xml.getAttributePrefix(i);
      String name = name(prefix, xml.getAttributeLocalName(i));
      if (!prefix.equals(XMLConstants.XMLNS_ATTRIBUTE)
          && !name.equals(XMLConstants.XMLNS_ATTRIBUTE)
          && !schemaPrefixes.contains(prefix)) {
        add(fields, local(name), value(xml.getAttributeValue(i)));
      }
    }
    return fields;
  }

  private Value value(String text) {
    return untyped.read(meter.count(text.strip()));
  }

  /** The split path is what is left of split.field below this element, or empty. */
  private Value element(XMLStreamReader xml, String splitPath, int depth)
      throws XMLStreamException {
    limits.checkDepth(depth);
    limits.countValue();
    Map<String, List<Value>> fields = attributes(xml);
    StringBuilder text = new StringBuilder();
    for (int event = next(xml); event != XMLStreamConstants.END_ELEMENT; event = next(xml)) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        String name = local(name("", xml.getLocalName()));
        add(fields, name, element(xml, below(name, splitPath), depth + 1));
      } else if (xml.hasText() && event != XMLStreamConstants.COMMENT) {
        text.append(xml.getText());
      }
    }
    Value own = value(text.toString());
    if (fields.isEmpty()) {
      return own;
    } else if (!own.isNull()) {
      add(fields, "value", own);
    }
    Value.Members members = new Value.Members();
    fields.forEach(
        (name, values) ->
            members.add(
                name,
                values.size() == 1 && !splitPath.equalsIgnoreCase(name)
                    ? values.get(0)
                    : array(values)));
    return members.as(Value.Kind.OBJECT);
  }

  private static String below(String name, String path) {
    return path.startsWith(".", name.length())
            && path.regionMatches(true, 0, name, 0, name.length())
        ? path.substring(name.length() + 1)
        : "";
  }

  private static void add(Map<String, List<Value>> fields, String name, Value value) {
    fields.computeIfAbsent(name, first -> new ArrayList<>(1)).add(value);
  }

  private static Value array(List<Value> values) {
    Value.Members elements = new Value.Members();
    values.forEach(value -> elements.add("", value));
    return elements.as(Value.Kind.ARRAY);
  }
}
