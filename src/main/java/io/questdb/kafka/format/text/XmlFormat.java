package io.questdb.kafka.format.text;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.UntypedText;
import io.questdb.kafka.value.Value;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The root's attributes and children, by their local names. */
public final class XmlFormat implements Format {
  private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
  private final Payloads payloads;
  private final ParseLimits limits;
  private final UntypedText untyped;
  private final String splitField;

  public XmlFormat(FieldConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    untyped = new UntypedText(config.payload().decimalComma());
    splitField = config.jq().isEmpty() ? config.splitField() : "";
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.require(blank.record());
    try {
      XMLStreamReader xml =
          blank.record().value() instanceof String
              ? factory.createXMLStreamReader(new StringReader(payloads.text(blank.record())))
              : factory.createXMLStreamReader(new ByteArrayInputStream(bytes));
      while (xml.hasNext()) {
        int event = xml.next();
        if (event == XMLStreamConstants.DTD) {
          throw Rejection.Cause.MALFORMED.because(
              "The XML has a DTD, which could read files or grow without bound. Send it without its"
                  + " DOCTYPE.");
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          messages.add(blank.with(element(xml, "", 0)));
        }
      }
    } catch (XMLStreamException e) {
      throw FormatAdvice.malformed(
          "XML", String.valueOf(e.getMessage()).replace('\n', ' '), bytes, Guess.XML);
    }
  }

  private Value element(XMLStreamReader xml, String prefix, int depth) throws XMLStreamException {
    limits.checkDepth(depth);
    limits.countValue();
    Map<String, List<Value>> fields = new LinkedHashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      limits.countValue();
      if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(xml.getAttributeNamespace(i))) {
        add(fields, xml.getAttributeLocalName(i), untyped.read(xml.getAttributeValue(i).strip()));
      }
    }
    StringBuilder text = new StringBuilder();
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        String name = xml.getLocalName();
        add(fields, name, element(xml, prefix + name + ".", depth + 1));
      } else if (xml.hasText() && event != XMLStreamConstants.COMMENT) {
        text.append(xml.getText());
      }
    }
    Value own = untyped.read(text.toString().strip());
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
                values.size() == 1 && !splitField.equalsIgnoreCase(prefix + name)
                    ? values.get(0)
                    : array(values)));
    return members.as(Value.Kind.OBJECT);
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
