#pragma once

#include <QStringList>

namespace tw {

/// Translates text that lives outside a QObject.
QString tr(const char* text);

/// "1,024" and "14.4": grouped, with no needless decimals.
QString formatNumber(double value);

/// "1 machine" or "3 machines". Both forms hold %1.
QString counted(qint64 count, const QString& one, const QString& many);

/// "a, b and c".
QString joinAnd(const QStringList& items);
/// "a, b or c".
QString joinOr(const QStringList& items);

/// The user's text as it may stand inside a sentence: on one line, short, and with secrets masked.
QString excerpt(const QString& text);

/// Whether all of `text` matches. Each pattern is compiled once per thread.
bool matchesWhole(const char* pattern, const QString& text);

} // namespace tw
