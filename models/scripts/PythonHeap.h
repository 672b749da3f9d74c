#pragma once

#include "models/job/Tree.h"
#include "models/scripts/PythonSyntax.h"
#include "models/scripts/Script.h"

#include <QSet>

#include <bitset>
#include <deque>

namespace tw {

/// The assumptions that a value rests on, by their numbers in the heap.
using Doubts = std::bitset<256>;

struct PyObject;

/// A Python value, or the knowledge that it is unknown.
struct PyValue {
    enum class Kind {
        Unknown,
        None,
        Bool,
        Int,
        Float,
        Str,
        List,
        Tuple,
        Set,
        Dict,
        Namespace, ///< A module, an instance or parsed arguments.
        Record,    ///< A library's object that only holds its arguments, such as a job or a spec.
        Class,
        Function,
        File,
    };

    Kind kind = Kind::Unknown;
    /// A text's characters, or a file's path. For an unknown value, the dotted name that it comes from, such as
    /// `os.environ`.
    QString text;
    qint64 integer = 0;
    double real = 0;
    PyObject* object = nullptr;
    PyObject* self = nullptr; ///< Of a bound method. For an unknown value, the object that it is some part of.
    QString label;            ///< What to call an unknown value.
    bool hasBlanks = false;   ///< A text holds the labels of unknown values, in braces.
    bool isPath = false;
    bool isLikely = false; ///< The better guess at an unknown value's truth.
    int line = 0;
    Doubts doubts;

    static PyValue none() { return {Kind::None}; }
    static PyValue boolean(bool value) { return {.kind = Kind::Bool, .integer = value}; }
    static PyValue whole(qint64 value) { return {.kind = Kind::Int, .integer = value}; }
    static PyValue fraction(double value) { return {.kind = Kind::Float, .real = value}; }
    static PyValue string(const QString& text, bool hasBlanks = false)
    {
        return {.kind = Kind::Str, .text = text, .hasBlanks = hasBlanks};
    }

    bool is(Kind other) const { return kind == other; }
    bool isExactText() const { return is(Kind::Str) && !hasBlanks; }
    bool isWhole() const { return is(Kind::Int) || is(Kind::Bool); }
    bool isNumber() const { return isWhole() || is(Kind::Float); }
    bool isSequence() const { return is(Kind::List) || is(Kind::Tuple); }
    double number() const { return isWhole() ? double(integer) : real; }
    /// The same value, or the very same object.
    bool isSameAs(const PyValue& other) const;
};

/// Starts the key of a dict that is a whole number and not a text.
constexpr QChar numberKeyMark = QChar::ObjectReplacementCharacter;

/// As Python prints it.
QString floatText(double value);

/// How a syntax node's line becomes a line of the opened file.
struct LineMap {
    int offset = 0;
    int fixed = 0; ///< All of a neighbouring file stands at the line that imports it.
};

/// A list, dict, scope, class or function. Change it only through `PythonHeap::change`.
struct PyObject {
    qsizetype id = 0;
    QList<PyValue> items;
    QStringList keys; ///< One for each item, unless it is a sequence.
    QHash<QString, qsizetype> indexes;
    Doubts doubts;
    PyObject* parent = nullptr; ///< The scope around it, or its class.
    bool isScope = false;
    bool isOpen = false; ///< It may have keys that are not known.
    QString name;
    SyntaxNode node; ///< Of a function.
    LineMap lines;

    const PyValue* find(const QString& key) const;
    void set(const QString& key, const PyValue& value);
    void remove(const QString& key);
};

/// Owns the objects of one reading, keeps it within limits, and can take back what a branch has changed.
/// Throws Failure.
class PythonHeap {
public:
    using Changes = QHash<PyObject*, PyObject>;

    PyValue make(PyValue::Kind kind, const QList<PyValue>& items = {});
    PyObject& change(PyObject* object);
    qsizetype objectCount() const { return qsizetype(m_objects.size()); }
    void charge(qsizetype steps);

    bool isInBranch() const { return !m_branches.isEmpty(); }
    void beginBranch();
    /// Undoes the branch, and returns the objects that it changed as it left them.
    Changes endBranch();
    /// Makes the changes of the branch that is taken. What either branch changed gets the doubts.
    void merge(const Changes& taken, const Changes& other, const Doubts& doubts);

    Doubts doubt(const Finding& finding);
    /// Without those that only say that a default was taken.
    Doubts guessesIn(const Doubts& doubts) const { return doubts & m_guesses; }
    QList<Finding> findingsOf(const Doubts& doubts) const;

    /// The label in braces.
    QString blankFor(const PyValue& value);
    /// Adds the doubts of all that it holds to `doubts`.
    Tree toTree(const PyValue& value, Doubts& doubts);
    PyValue fromTree(const Tree& tree);

    QSet<QString> blanks;
    int line = 0; ///< That is being read.
    /// After a `return` or `break` that may have been taken, changes to objects older than `firstOwnObject` are in
    /// doubt.
    Doubts pendingDoubts;
    qsizetype firstOwnObject = 0;

private:
    struct Branch {
        qsizetype firstNewObject;
        Changes before;
    };

    Tree convert(const PyValue& value, Doubts& doubts, int depth, qsizetype& nodes);

    std::deque<PyObject> m_objects;
    QList<Branch> m_branches;
    QList<Finding> m_doubts;
    Doubts m_guesses;
    qsizetype m_steps = 0;
};

} // namespace tw
