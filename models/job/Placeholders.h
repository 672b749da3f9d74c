#pragma once

#include "models/job/Field.h"

namespace tw {

/// The part of a field's text that still has to be replaced, such as `$BUCKET` or `<project>`; empty if none.
QString placeholderIn(const QString& text, FieldId field);

} // namespace tw
