#pragma once

#include <QLocale>

namespace tw {

/// Makes `locale` the default for numbers, and loads its translation if there is one. English plurals are always
/// loaded. The application object must exist.
void setLanguage(const QLocale& locale);

} // namespace tw
