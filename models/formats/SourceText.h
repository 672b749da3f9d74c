#pragma once

#include "models/formats/TreeBuilder.h"
#include "models/job/Result.h"

namespace tw {

/// Text on its way to a reader, and what had to be mended in it. Lines keep their numbers throughout.
struct SourceText {
    QString text;
    QList<Finding> findings;
};

/// A finding about the text, for what Trainwright reads but gcloud would not.
Finding repairedTextFinding(const QString& what, int line);

/// A finding about a slip that is read as it was meant.
Finding typoFinding(const QString& message, int line);

/// UTF-8, UTF-16 or Windows-1252, with any line ending.
Result<SourceText> decodeSource(const QByteArray& bytes);

/// The text of each Markdown code block; none if there is no fence.
QList<SourceText> fencedBlocks(const SourceText& source);

/// Undoes what chat programs and web pages do to quotes, spaces and dashes, except within straight quotes.
SourceText withPlainCharacters(SourceText source);

/// Reads JSON or YAML, whichever it is.
Result<ParsedText> readStructured(const QString& text);

/// Decodes and reads JSON or YAML.
Result<ParsedText> readSource(const QByteArray& bytes);

/// Whether any line has a `#` comment, other than one that `except` has too.
bool hasComments(const QString& text, const QString& except = {});

} // namespace tw
