#pragma once

#include "models/job/FieldTable.h"

namespace tw {

/// Where something stands in a Job. A code field with a role means that pool's own code.
struct Field {
    FieldId id = FieldId::None;
    std::optional<Role> role;
    int index = -1; ///< The item of a list.
    TreePath path;  ///< Within the extras of the job, a pool or the code, or the rest of the tuning.

    Field() = default;
    Field(FieldId fieldId, std::optional<Role> poolRole = std::nullopt, int item = -1)
        : id(fieldId), role(poolRole), index(item)
    {
    }
    static Field extra(const TreePath& path, std::optional<Role> role = std::nullopt);

    static Field within(FieldId extras, const TreePath& path, std::optional<Role> role = std::nullopt);

    FieldGroup group() const { return fieldInfo(id).group; }
    Step step() const;
    /// "machine type", for the middle of a sentence.
    QString label() const;
    bool operator==(const Field&) const = default;
};

/// A list field needs an index; labels and variables give their value.
QString textOf(const Job& job, const Field& field);
void setText(Job& job, const Field& field, const QString& text);
/// Removes an item from its list, or unsets a single value.
void clearField(Job& job, const Field& field);

/// For an item of a list, the whole list is compared.
bool holdsSameValue(const Job& one, const Job& other, const Field& field);

/// Every field of `job` that holds text now, list items and extras included.
QList<Field> filledFields(const Job& job);

/// The name and value that a field gives: a variable's, or those of `--name=value` or `--name value`.
NamedValue namedValueAt(const Job& job, const Field& field);

} // namespace tw
