#pragma once

#include "models/base/Regex.h"

#include <QCoreApplication>
#include <QStringList>

namespace tw {

/// Translates text outside a QObject. With `count`, the text is in the plural and holds %Ln.
/// In a class without Q_OBJECT, write `tw::tr`, or lupdate files the text under the class, where it is never looked up.
QString tr(const char* text, const char* disambiguation = nullptr, int count = -1);
/// Gives a nested namespace a `tr` that looks in the context where lupdate files its texts.
#define DECLARE_TR_FOR_NAMESPACE(name)                                                                                 \
    inline QString tr(const char* text, const char* disambiguation = nullptr, int count = -1)                          \
    {                                                                                                                  \
        return QCoreApplication::translate(#name, text, disambiguation, count);                                        \
    }

/// Translates text from a file in `resources/`.
QString translateResource(const QString& text);

/// "1,024" and "14.4" in the default locale, with no needless decimals.
QString formatNumber(double value);

/// "a, b and c".
QString joinAnd(const QStringList& items);
/// "a, b or c".
QString joinOr(const QStringList& items);

/// "a, b, c and 4 more", each as an excerpt.
QString nameSome(QStringList names);

/// The user's text as it may stand inside a sentence: on one line, short, and with secrets masked.
QString excerpt(const QString& text);

} // namespace tw
