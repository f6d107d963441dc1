"""Verifies the chains on standard input with the sd-jwt package, and prints their mandates.

The first argument is the folder of AP2's schemas, or "" to check against none.
"""
import base64
import hashlib
import json
import pathlib
import sys

from jsonschema import Draft202012Validator
from jwcrypto.jwk import JWK
from referencing import Registry, Resource
from sd_jwt.verifier import SDJWTVerifier

SCHEMAS = {
    "mandate.payment.open.1": "open_payment_mandate.json",
    "mandate.payment.1": "payment_mandate.json",
    "mandate.checkout.open.1": "open_checkout_mandate.json",
    "mandate.checkout.1": "checkout_mandate.json",
}


def digest(text):
    return base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).rstrip(b"=").decode()


def load(name):
    return json.loads((pathlib.Path(sys.argv[1]) / name).read_text())


def retrieve(uri):
    return Resource.from_contents(load(uri.split("/schemas/")[1]))


def verify(token, key):
    payload = SDJWTVerifier(token, lambda issuer, header: JWK(**key)).get_verified_payload()
    (mandate,) = payload["delegate_payload"]
    if sys.argv[1]:
        Draft202012Validator(load(SCHEMAS[mandate["vct"]]), registry=Registry(retrieve=retrieve)).validate(mandate)
    return payload, mandate


def verify_chain(chain, key):
    root, leaf = chain.split("~~")
    root += "~"
    _, opened = verify(root, key)
    payload, closed = verify(leaf, opened["cnf"]["jwk"])
    assert payload["sd_hash"] == digest(root)
    return root, opened, closed


given = json.load(sys.stdin)
assert given["key"]["kid"] == JWK(**given["key"]).thumbprint()
_, open_payment, payment = verify_chain(given["mandate"], given["key"])
checkout_root, _, checkout = verify_chain(given["checkout_mandate"], given["key"])
limits = {c["type"]: c for c in open_payment["constraints"]}
assert limits["payment.reference"]["conditional_transaction_id"] == digest(checkout_root)
assert payment["transaction_id"] == checkout["checkout_hash"] == digest(checkout["checkout_jwt"])
assert payment["payee"] in limits["payment.allowed_payees"]["allowed"]
print(json.dumps([limits["payment.amount_range"], payment["payee"], payment["payment_amount"]]))
