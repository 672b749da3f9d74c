#include "models/scripts/PythonOperators.h"

#include "models/base/Regex.h"
#include "models/formats/TreeBuilder.h"

#include <QRegularExpression>

#include <array>
#include <cmath>
#include <cstdio>

namespace tw {
namespace {

using PyKind = PyValue::Kind;

/// Python's whole numbers have no limit. Those that a double holds exactly are worked out.
PyValue wholeIfExact(double value)
{
    constexpr double largest = 9e15;
    return std::abs(value) < largest ? PyValue::whole(qint64(value)) : PyValue();
}

PyValue arithmetic(std::string_view operation, const PyValue& left, const PyValue& right)
{
    const double a = left.number();
    const double b = right.number();
    const bool isWhole = left.isWhole() && right.isWhole();
    const bool divides = operation == "/" || operation == "//" || operation == "%";
    if ((divides && b == 0) || (!isWhole && divides && operation != "/"))
        return {};

    std::optional<double> result;
    if (operation == "+" || operation == "-")
        result = operation == "+" ? a + b : a - b;
    else if (operation == "*")
        result = a * b;
    else if (operation == "/")
        result = a / b;
    else if (operation == "**")
        result = std::pow(a, b);
    else if (divides) {
        // Python rounds down, where C++ rounds towards zero.
        const qint64 remainder = (left.integer % right.integer + right.integer) % right.integer;
        return PyValue::whole(operation == "%" ? remainder : (left.integer - remainder) / right.integer);
    }
    if (!result || !std::isfinite(*result))
        return {};
    return isWhole && operation != "/" && (operation != "**" || b >= 0) ? wholeIfExact(*result)
                                                                        : PyValue::fraction(*result);
}

PyValue percentFormatted(const PyValue& pattern, const PyValue& arguments, PythonHeap& heap)
{
    // %%, or an optional (key), the width and precision, and the type.
    static const QRegularExpression field(R"(%(?:\((\w+)\))?([\d.]*)(.))");
    QList<PyValue> values = arguments.is(PyKind::Tuple) ? arguments.object->items : QList{arguments};
    PyValue result = PyValue::string({}, pattern.hasBlanks);
    qsizetype end = 0;
    for (const auto& match : field.globalMatch(pattern.text)) {
        result.text += pattern.text.sliced(end, match.capturedStart() - end);
        end = match.capturedEnd();
        const QString type = match.captured(3).replace(u'i', u'd');
        if (type == "%") {
            result.text += u'%';
            continue;
        }
        const PyValue* named = arguments.is(PyKind::Dict) ? arguments.object->find(match.captured(1)) : nullptr;
        if (!named && (values.isEmpty() || match.hasCaptured(1)))
            return {};
        const PyValue value = named ? *named : values.takeFirst();
        const bool isPlain = type == "s" && match.capturedLength(2) == 0;
        const PyValue piece = isPlain       ? asText(value, heap)
                              : type == "s" ? PyValue()
                                            : formatted(value, match.captured(2) + type, heap);
        if (!piece.is(PyKind::Str))
            return {};
        result = concatenated(result, piece, heap);
    }
    result.text += pattern.text.sliced(end);
    return result;
}

PyValue repeated(const PyValue& value, qint64 times, PythonHeap& heap)
{
    const qsizetype size = value.is(PyKind::Str) ? value.text.size() : value.object->items.size();
    if (times > maxNodes || size * times > maxNodes)
        return {};
    heap.charge(std::max<qsizetype>(0, size * times));
    if (value.is(PyKind::Str))
        return PyValue::string(value.text.repeated(times), value.hasBlanks);
    QList<PyValue> items;
    for (qint64 i = 0; i < times && size > 0; ++i)
        items += value.object->items;
    return heap.make(value.kind, items);
}

std::optional<bool> holds(const PyValue& container, const PyValue& item)
{
    if (container.isExactText() && item.isExactText())
        return container.text.contains(item.text);
    const std::optional<QList<PyValue>> items =
        container.is(PyKind::Set) ? container.object->items : itemsOf(container);
    if (!items || container.is(PyKind::Str))
        return std::nullopt;
    std::optional<bool> found = false;
    for (const PyValue& other : *items) {
        const std::optional<bool> isEqual = areEqual(item, other);
        if (isEqual == true)
            return true;
        if (!isEqual)
            found.reset();
    }
    return found;
}

std::optional<bool> isOrdered(std::string_view operation, const PyValue& left, const PyValue& right)
{
    if (!left.isNumber() || !right.isNumber())
        return std::nullopt;
    const double a = left.number();
    const double b = right.number();
    return operation == "<" ? a < b : operation == "<=" ? a <= b : operation == ">" ? a > b : a >= b;
}

} // namespace

std::optional<bool> truthOf(const PyValue& value)
{
    if (value.is(PyKind::Unknown) || (value.hasBlanks && matchesWhole(R"((?s)\{.*\})", value.text)))
        return std::nullopt;
    if (value.isNumber() || value.is(PyKind::None))
        return value.number() != 0;
    if (value.is(PyKind::Str))
        return !value.text.isEmpty();
    if (value.isSequence() || value.is(PyKind::Dict) || value.is(PyKind::Set))
        return value.object->items.isEmpty() && value.object->isOpen ? std::nullopt
                                                                     : std::optional(!value.object->items.isEmpty());
    return true;
}

std::optional<bool> areEqual(const PyValue& left, const PyValue& right, int depth)
{
    if (left.is(PyKind::Unknown) || right.is(PyKind::Unknown))
        return std::nullopt;
    if (left.isNumber() && right.isNumber())
        return left.number() == right.number();
    if (left.kind != right.kind)
        return false;
    if (left.hasBlanks || right.hasBlanks)
        return std::nullopt;
    if (!left.object)
        return left.text == right.text;
    if (left.object == right.object)
        return true;
    if (!left.isSequence() || depth > 1)
        return std::nullopt;
    if (left.object->items.size() != right.object->items.size())
        return false;
    for (qsizetype i = 0; i < left.object->items.size(); ++i) {
        if (const std::optional<bool> isEqual =
                areEqual(left.object->items.at(i), right.object->items.at(i), depth + 1);
            isEqual != true)
            return isEqual;
    }
    return true;
}

PyValue asText(const PyValue& value, PythonHeap& heap)
{
    PyValue text = value.is(PyKind::Str)     ? PyValue::string(value.text, value.hasBlanks)
                   : value.is(PyKind::None)  ? PyValue::string("None")
                   : value.is(PyKind::Bool)  ? PyValue::string(value.integer != 0 ? "True" : "False")
                   : value.is(PyKind::Int)   ? PyValue::string(QString::number(value.integer))
                   : value.is(PyKind::Float) ? PyValue::string(floatText(value.real))
                                             : PyValue::string(heap.blankFor(value), true);
    text.doubts = value.doubts;
    return text;
}

PyValue formatted(const PyValue& value, const QString& spec, PythonHeap& heap)
{
    if (spec.isEmpty() || (spec == "s" && value.is(PyKind::Str)))
        return asText(value, heap);
    PyValue text = PyValue::string(heap.blankFor(value), true);
    if (value.is(PyKind::Int) && matchesWhole(R"((0\d)?d)", spec))
        text = PyValue::string(QString::asprintf("%0*lld", spec.chopped(1).toInt(), value.integer));
    else if (value.isNumber() && matchesWhole(R"((\.\d)?[fe])", spec)) {
        // Qt rounds a half up, but Python and C round it to the even digit.
        std::array<char, 400> digits{};
        std::snprintf(digits.data(), digits.size(), spec.endsWith(u'f') ? "%.*f" : "%.*e",
                      spec.size() > 1 ? spec[1].digitValue() : 6, value.number());
        text = PyValue::string(QString::fromLatin1(digits.data()).replace(u',', u'.'));
    }
    text.doubts = value.doubts;
    return text;
}

PyValue concatenated(const PyValue& left, const PyValue& right, PythonHeap& heap)
{
    constexpr qsizetype charactersPerStep = 16;
    const PyValue a = asText(left, heap);
    const PyValue b = asText(right, heap);
    heap.charge((a.text.size() + b.text.size()) / charactersPerStep);
    PyValue result = PyValue::string(a.text + b.text, a.hasBlanks || b.hasBlanks);
    result.doubts = a.doubts | b.doubts;
    return result;
}

PyValue binaryOperation(std::string_view operation, const PyValue& left, const PyValue& right, PythonHeap& heap)
{
    const auto isTextual = [](const PyValue& value) { return value.is(PyKind::Str) || value.is(PyKind::Unknown); };
    if (left.isNumber() && right.isNumber())
        return arithmetic(operation, left, right);
    if (operation == "+" && isTextual(left) && isTextual(right) && (left.is(PyKind::Str) || right.is(PyKind::Str)))
        return concatenated(left, right, heap);
    if (operation == "/" && left.isPath && isTextual(right)) {
        PyValue path = right.text.startsWith(u'/')
                           ? right
                           : concatenated(concatenated(left, PyValue::string("/"), heap), right, heap);
        path.isPath = true;
        return path;
    }
    if (operation == "%" && left.is(PyKind::Str))
        return percentFormatted(left, right, heap);
    if (operation == "*" && (left.is(PyKind::Str) || left.isSequence()) && right.isWhole())
        return repeated(left, right.integer, heap);

    // An unknown list beside a known one stands as one item of it.
    const auto asItems = [](const PyValue& value) { return value.isSequence() ? value.object->items : QList{value}; };
    const auto mayBeSequence = [](const PyValue& value) { return value.isSequence() || value.is(PyKind::Unknown); };
    if (operation == "+" && mayBeSequence(left) && mayBeSequence(right) && (left.isSequence() || right.isSequence())) {
        const PyValue sum = heap.make(left.isSequence() ? left.kind : right.kind, asItems(left) + asItems(right));
        sum.object->isOpen = !left.isSequence() || !right.isSequence() || left.object->isOpen || right.object->isOpen;
        return sum;
    }
    if (operation == "|" && left.is(PyKind::Dict) && right.is(PyKind::Dict)) {
        const PyValue merged = heap.make(PyKind::Dict);
        for (const PyObject* dict : {left.object, right.object}) {
            heap.charge(dict->keys.size());
            for (qsizetype i = 0; i < dict->keys.size(); ++i)
                merged.object->set(dict->keys[i], dict->items[i]);
        }
        return merged;
    }
    return {};
}

PyValue comparison(std::string_view operation, const PyValue& left, const PyValue& right)
{
    const bool isNegated = operation == "!=" || operation == "not in" || operation == "is not";
    std::optional<bool> result;
    if (operation == "in" || operation == "not in")
        result = holds(right, left);
    else if (operation == "==" || operation == "!=")
        result = areEqual(left, right);
    else if (operation.starts_with("is") && !left.is(PyKind::Unknown)
             && (right.is(PyKind::None) || right.is(PyKind::Bool)))
        result = left.kind == right.kind && left.integer == right.integer;
    else if (operation.starts_with('<') || operation.starts_with('>'))
        result = isOrdered(operation, left, right);
    if (result)
        return PyValue::boolean(*result != isNegated);
    // Most unknown values are settings that nobody has made.
    return {.isLikely = right.is(PyKind::None) != isNegated};
}

std::optional<QList<PyValue>> itemsOf(const PyValue& value)
{
    if (value.object && value.object->isOpen)
        return std::nullopt;
    if (value.isSequence())
        return value.object->items;
    if (!value.is(PyKind::Dict))
        return std::nullopt;
    QList<PyValue> keys;
    for (const QString& key : std::as_const(value.object->keys))
        keys.append(key.startsWith(numberKeyMark) ? PyValue::whole(key.mid(1).toLongLong()) : PyValue::string(key));
    return keys;
}

std::optional<QString> dictKeyOf(const PyValue& value)
{
    if (value.isExactText())
        return value.text;
    return value.isWhole() ? std::optional(numberKeyMark + QString::number(value.integer)) : std::nullopt;
}

} // namespace tw
