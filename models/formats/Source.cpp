#include "models/formats/Source.h"

#include "models/formats/Json.h"
#include "models/formats/Yaml.h"
#include "models/job/Text.h"

#include <QStringDecoder>

namespace tw {
namespace {

Result<QString> decode(const QByteArray& bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder.decode(bytes);
    text.replace("\r\n", "\n").replace(u'\r', u'\n');
    const auto lineOf = [&text](QChar character) { return int(text.left(text.indexOf(character)).count(u'\n')) + 1; };
    if (text.contains(QChar::Null))
        return failure(tr("This is not a text file, or it is UTF-16 without a byte order mark. Save it as UTF-8."),
                       lineOf(QChar::Null));
    if (decoder.hasError())
        return failure(tr("This line is not valid UTF-8. Save the file as UTF-8."),
                       lineOf(QChar::ReplacementCharacter));
    return text;
}

} // namespace

Result<Parsed> readSource(const QByteArray& bytes)
{
    if (bytes.size() > largestSourceBytes)
        return failure(tr("The file is larger than 5 MB, which no job is."));
    const Result<QString> text = decode(bytes);
    if (!text)
        return tl::make_unexpected(text.error());
    if (!QStringView(*text).trimmed().startsWith(u'{'))
        return readYaml(*text);

    Result<Parsed> json = readJson(*text);
    if (json)
        return json;
    // JSON with trailing commas or comments is still YAML, and gcloud takes it.
    const Result<Parsed> yaml = readYaml(*text);
    return yaml ? yaml : json;
}

} // namespace tw
