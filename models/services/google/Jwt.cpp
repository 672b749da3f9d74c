#include "models/services/google/Jwt.h"

#include "models/base/Text.h"

#include <QJsonDocument>

#include <openssl/evp.h>
#include <openssl/pem.h>

#include <memory>

namespace tw {
namespace {

QByteArray base64Url(const QByteArray& bytes)
{
    return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

QByteArray jwtPart(const QJsonObject& object)
{
    return base64Url(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

} // namespace

Result<QByteArray> signJwt(const QJsonObject& claims, const QString& keyId, const QByteArray& privateKey)
{
    const QByteArray content = jwtPart({{"alg", "RS256"}, {"typ", "JWT"}, {"kid", keyId}}) + '.' + jwtPart(claims);
    const std::unique_ptr<BIO, decltype(&BIO_free)> pem(BIO_new_mem_buf(privateKey.constData(), int(privateKey.size())),
                                                        BIO_free);
    // Without a callback of its own, OpenSSL would ask for an encrypted key's password on the terminal.
    const auto noPassword = [](char*, int, int, void*) { return 0; };
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
        PEM_read_bio_PrivateKey(pem.get(), nullptr, noPassword, nullptr), EVP_PKEY_free);
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);

    size_t size = key ? size_t(EVP_PKEY_size(key.get())) : 0;
    QByteArray signature(qsizetype(size), '\0');
    if (!key || EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()) != 1
        || EVP_DigestSign(context.get(), reinterpret_cast<uchar*>(signature.data()), &size,
                          reinterpret_cast<const uchar*>(content.constData()), size_t(content.size()))
               != 1)
        return failure(tr("The key file’s private key can’t be used. Download a new key."));
    return content + '.' + base64Url(signature.first(qsizetype(size)));
}

} // namespace tw
