#include "models/formats/Json.h"

#include "models/base/Text.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace tw {
namespace {

using Json = nlohmann::ordered_json;

/// The parser tells no positions, so lines are counted from how far it has read its stream.
class JsonEvents : public Json::json_sax_t {
public:
    explicit JsonEvents(const std::string& text) : m_text(text), m_stream(text) {}

    std::istream& stream() { return m_stream; }
    ParsedText finish() { return m_builder.finish(); }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(Tree::boolean(value)); }
    bool number_integer(number_integer_t value) override { return add(Tree::number(value)); }
    bool number_unsigned(number_unsigned_t value) override { return addNumber(QString::number(value)); }
    bool number_float(number_float_t /*value*/, const string_t& spelling) override
    {
        // The parser puts the C locale's decimal point into the spelling.
        return addNumber(QString::fromStdString(spelling).replace(u',', u'.'));
    }
    bool string(string_t& value) override
    {
        Tree node = Tree::string(QString::fromStdString(' ' + value).mid(1)); // Keeps a leading U+FEFF.
        node.quoted = true;
        return add(node);
    }
    bool key(string_t& value) override { return string(value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Tree::map()); }
    bool start_array(std::size_t /*size*/) override { return open(Tree::list()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override
    {
        // What follows "last read" repeats the user's text, which may be a secret.
        const QString cause = QString(error.what()).section(" - ", 1).section("; last read", 0, 0);
        throw Failure{
            tw::tr("This is not valid JSON: %1.").arg(cause.isEmpty() ? tw::tr("a number is too large") : cause),
            line()};
    }

private:
    int line()
    {
        // One short, because a number ends only when the character after it has been read.
        const auto read = std::streamoff(m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1;
        for (; m_counted < read; ++m_counted)
            m_line += m_text[m_counted] == '\n' ? 1 : 0;
        return m_line;
    }
    bool addNumber(const QString& spelling) { return add(Tree::scalar(Tree::Kind::Number, spelling)); }
    bool add(Tree node)
    {
        node.line = line();
        m_builder.add(std::move(node));
        return true;
    }
    bool open(Tree collection)
    {
        m_builder.open(std::move(collection), line());
        return true;
    }
    bool close()
    {
        m_builder.add(m_builder.close());
        return true;
    }

    const std::string& m_text;
    std::istringstream m_stream;
    TreeBuilder m_builder;
    std::streamoff m_counted = 0;
    int m_line = 1;
};

Json toJson(const Tree& node)
{
    switch (node.kind()) {
    case Tree::Kind::Null:
        return nullptr;
    case Tree::Kind::Bool:
        return node.isTrue();
    case Tree::Kind::Number:
        return Json::parse(node.numberText().toStdString(), nullptr, false);
    case Tree::Kind::String:
        return node.text().toStdString();
    case Tree::Kind::List:
    case Tree::Kind::Map:
        break;
    }
    Json json = node.isList() ? Json::array() : Json::object();
    for (qsizetype i = 0; i < node.size(); ++i) {
        if (node.isList())
            json.push_back(toJson(node.items()[i]));
        else
            json[node.keys()[i].toStdString()] = toJson(node.items()[i]);
    }
    return json;
}

} // namespace

Result<ParsedText> readJson(const QString& text)
{
    const std::string bytes = text.toStdString();
    JsonEvents events(bytes);
    try {
        Json::sax_parse(events.stream(), &events);
        return events.finish();
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

QString writeJson(const Tree& tree, bool indents)
{
    return QString::fromStdString(toJson(tree).dump(indents ? 2 : -1, ' ', false, Json::error_handler_t::replace))
           + u'\n';
}

} // namespace tw
