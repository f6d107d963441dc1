"""Checks requests to the Bot API against aiogram's model of it.

It reads a JSON array of {method, type, body}, each body in base64, and writes
an array of what is wrong with each request, which is "" if nothing is.
"""

import base64
import email
import email.policy
import json
import sys
import typing
import urllib.parse

import pydantic
from aiogram import enums, methods, types

# The model types these as any string, and lists their values apart.
CHOICES = {"parse_mode": enums.ParseMode, "action": enums.ChatAction, "allowed_updates": enums.UpdateType}


def read_form(media_type, body):
    if not media_type.startswith("multipart/form-data"):
        return dict(urllib.parse.parse_qsl(body.decode(), keep_blank_values=True, strict_parsing=True))
    form = {}
    message = email.message_from_bytes(f"Content-Type: {media_type}\r\n\r\n".encode() + body, policy=email.policy.HTTP)
    for part in message.iter_parts():
        name = part.get_param("name", header="content-disposition")
        content = part.get_payload(decode=True)
        form[name] = types.BufferedInputFile(content, part.get_filename()) if part.get_filename() else content.decode()
    return form


def decode(field, value):
    """In a form, whatever is not a string or a file is written as JSON."""
    if field is None or not isinstance(value, str):
        return value
    takes_text = field.annotation is str or str in typing.get_args(field.annotation)
    is_list = typing.get_origin(field.annotation) is list
    return value if takes_text and not is_list else json.loads(value)


def refuse_unknown(value):
    """The model keeps fields that it does not know, at any depth."""
    if isinstance(value, list):
        for item in value:
            refuse_unknown(item)
    elif isinstance(value, pydantic.BaseModel):
        if value.model_extra:
            raise ValueError(f"{type(value).__name__} has no field {', '.join(value.model_extra)}")
        for name in value.model_fields_set:
            refuse_unknown(getattr(value, name))


def check(request):
    known = {getattr(model, "__api_method__", None): model for model in vars(methods).values()}
    model = known.get(request["method"])
    if model is None:
        raise ValueError("there is no such method")
    form = read_form(request["type"], base64.b64decode(request["body"] or ""))
    fields = {name: decode(model.model_fields.get(name), value) for name, value in form.items()}
    refuse_unknown(model.model_validate(fields))
    for name in CHOICES.keys() & fields.keys():
        for value in fields[name] if isinstance(fields[name], list) else [fields[name]]:
            CHOICES[name](value)


def fault_in(request):
    try:
        check(request)
    except ValueError as fault:
        return str(fault)
    return ""


json.dump([fault_in(request) for request in json.load(sys.stdin)], sys.stdout)
