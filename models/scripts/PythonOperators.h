#pragma once

#include "models/scripts/PythonHeap.h"

/// Python's operators. Where a result is not known for certain, they give an unknown value or nothing.
namespace tw {

std::optional<bool> truthOf(const PyValue& value);
std::optional<bool> areEqual(const PyValue& left, const PyValue& right, int depth = 0);

/// What `str` gives. An unknown value becomes its blank.
PyValue asText(const PyValue& value, PythonHeap& heap);
/// What `format(value, spec)` gives.
PyValue formatted(const PyValue& value, const QString& spec, PythonHeap& heap);
PyValue concatenated(const PyValue& left, const PyValue& right, PythonHeap& heap);

PyValue binaryOperation(std::string_view operation, const PyValue& left, const PyValue& right, PythonHeap& heap);
PyValue comparison(std::string_view operation, const PyValue& left, const PyValue& right);

/// What a loop over the value would get.
std::optional<QList<PyValue>> itemsOf(const PyValue& value);
/// The key under which a dict keeps the value.
std::optional<QString> dictKeyOf(const PyValue& value);

} // namespace tw
