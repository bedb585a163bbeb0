import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Writes the licences and notices of the libraries in a CycloneDX list. Its arguments are the list
 * as XML, Maven's local repository, and the file to write.
 */
public final class Notices {
  private static final Pattern LEGAL_FILE =
      Pattern.compile("(?i)(META-INF/)?[^/]*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)");
  private static final String RULE = "\n" + "=".repeat(80) + "\n";

  private final Path repository;
  private final StringBuilder libraries = new StringBuilder();

  /** Each text once, with the places that it comes from. */
  private final Map<String, List<String>> texts = new LinkedHashMap<>();

  private Notices(Path repository) {
    this.repository = repository;
  }

  public static void main(String[] args) throws Exception {
    Element bom =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new File(args[0]))
            .getDocumentElement();
    List<Element> components = new ArrayList<>(children(bom, "components", "component"));
    components.sort(Comparator.comparing(component -> text(component, "name")));
    Notices notices = new Notices(Path.of(args[1]));
    for (Element component : components) {
      notices.add(component);
    }
    notices.write(Path.of(args[2]));
  }

  private void add(Element component) throws IOException {
    String name = text(component, "name");
    String version = text(component, "version");
    List<Element> licences = children(component, "licenses", "license");
    if (licences.isEmpty()) {
      throw new IOException(name + " declares no licence, so it cannot be released");
    }
    libraries.append("\n%s:%s %s\n".formatted(text(component, "group"), name, version));
    detail("By", text(component, "publisher"));
    for (Element reference : children(component, "externalReferences", "reference")) {
      if (reference.getAttribute("type").equals("vcs")) {
        detail("Source", text(reference, "url"));
      }
    }
    for (Element licence : licences) {
      String id = text(licence, "id") + text(licence, "name");
      detail("Licence", (id + " " + text(licence, "url")).strip());
      addText(Base64.getMimeDecoder().decode(text(licence, "text")), name + ": " + id);
    }
    Path folder = repository.resolve(text(component, "group").replace('.', '/')).resolve(name);
    try (ZipFile jar =
        new ZipFile(folder.resolve(version).resolve(name + "-" + version + ".jar").toFile())) {
      for (ZipEntry entry : jar.stream().toList()) {
        if (LEGAL_FILE.matcher(entry.getName()).matches()) {
          addText(jar.getInputStream(entry).readAllBytes(), name + ": " + entry.getName());
        }
      }
    }
  }

  private void detail(String label, String value) {
    if (!value.isEmpty()) {
      libraries.append("  %s: %s\n".formatted(label, value));
    }
  }

  private void addText(byte[] bytes, String place) {
    String text = new String(bytes, UTF_8).strip();
    if (!text.isEmpty()) {
      texts.computeIfAbsent(text, first -> new ArrayList<>()).add(place);
    }
  }

  private void write(Path file) throws IOException {
    StringBuilder out =
        new StringBuilder("This jar bundles these libraries. Their licences and notices follow.\n")
            .append(libraries);
    texts.forEach(
        (text, places) -> out.append(RULE + String.join("\n", places) + RULE + text + "\n"));
    Files.createDirectories(file.getParent());
    Files.writeString(file, out);
  }

  private static String text(Element parent, String name) {
    return children(parent, name).stream().map(Element::getTextContent).findFirst().orElse("");
  }

  private static List<Element> children(Element parent, String list, String name) {
    return children(parent, list).stream().flatMap(each -> children(each, name).stream()).toList();
  }

  private static List<Element> children(Element parent, String name) {
    NodeList nodes = parent.getChildNodes();
    return IntStream.range(0, nodes.getLength())
        .mapToObj(nodes::item)
        .filter(node -> node.getNodeName().equals(name))
        .map(Element.class::cast)
        .toList();
  }
}
