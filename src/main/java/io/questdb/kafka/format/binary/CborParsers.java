package io.questdb.kafka.format.binary;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.fasterxml.jackson.dataformat.cbor.CBORConstants;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORParser;
import java.io.IOException;
import java.math.BigInteger;

/** Makes Jackson's CBOR parser, with two of its faults mended. */
final class CborParsers extends CBORFactory {
  private static final long serialVersionUID = 1;

  CborParsers() {
    super(
        CBORFactory.builder()
            .disable(Feature.CANONICALIZE_FIELD_NAMES)
            .enable(CBORParser.Feature.DECODE_USING_STANDARD_NEGATIVE_BIGINT_ENCODING)
            .enable(CBORParser.Feature.READ_SIMPLE_VALUE_AS_EMBEDDED_OBJECT));
  }

  CBORParser open(byte[] bytes) {
    return new Parser(
        _createContext(_createContentReference(bytes), true),
        _formatParserFeatures,
        _byteSymbolCanonicalizer.makeChildOrPlaceholder(_factoryFeatures),
        bytes);
  }

  private static final class Parser extends CBORParser {
    /** Room for the longest name. The content of a string is read after its token. */
    private static final int LONGEST_TOKEN = 64 << 10;

    private final int length;

    Parser(IOContext context, int features, ByteQuadsCanonicalizer names, byte[] bytes) {
      super(
          context,
          DEFAULT_PARSER_FEATURE_FLAGS,
          features,
          null,
          names,
          null,
          bytes,
          0,
          bytes.length,
          false);
      length = bytes.length;
    }

    /** Jackson keeps every tag before a value, without a limit. So it sees one token's bytes. */
    @Override
    public JsonToken nextToken() throws IOException {
      _inputEnd = Math.min(length, _inputPtr + LONGEST_TOKEN);
      JsonToken token = super.nextToken();
      _inputEnd = length;
      return token;
    }

    @Override
    protected boolean loadMore() throws IOException {
      if (_inputEnd < length) {
        throw new IOException("a name, a number or a run of tags is too long");
      }
      return false;
    }

    /** Jackson takes the top bit of a positive bignum for a sign. */
    @Override
    protected JsonToken _handleTaggedBinary(TagList tags) throws IOException {
      boolean positive = tags.contains(CBORConstants.TAG_BIGNUM_POS);
      JsonToken token = super._handleTaggedBinary(tags);
      if (positive) {
        _numberBigInt = new BigInteger(1, _binaryValue);
      }
      return token;
    }
  }
}
