"""A client for `gate serve`, on the standard library alone."""

import contextvars
import functools
import inspect
import json
import os
import urllib.error
import urllib.parse
import urllib.request

current_run = contextvars.ContextVar("current_run")
# The token must not go to a proxy that the environment names.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):
    """The call did not run, or its outcome is withheld. Give this text to the model."""


def send_request(path, body=None):
    url = os.environ["GATE_URL"] + path
    headers = {"Authorization": "Bearer " + os.environ["GATE_SERVE_TOKEN"]}
    try:
        if path == "/v1/complete":  # JSON has no NaN or Infinity, so a result has them as text.
            body = json.loads(json.dumps(body), parse_constant=str)
        data = body and json.dumps(body, allow_nan=False).encode()
        request = urllib.request.Request(url, data, headers)
        with opener.open(request, timeout=90) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        raise Refused(f"GATE answered {path} with {error.code}: {error.read().decode()}") from None
    except (OSError, TypeError, ValueError) as error:
        raise Refused(f"GATE could not answer {path}: {error}") from None


def start_run(text, **run):
    """Reports the user's message. `run` needs a conversationId."""
    current_run.set(run)
    send_request("/v1/messages", {"run": run, "role": "user", "text": text})


def guard(handler):
    """Runs `handler` only if GATE allows the call, and returns only what GATE has checked."""
    if inspect.iscoroutinefunction(handler):
        raise TypeError(f"Expected a synchronous function; {handler.__name__} is async.")
    signature = inspect.signature(handler)
    keywords = next((p.name for p in signature.parameters.values() if p.kind is p.VAR_KEYWORD), None)

    @functools.wraps(handler)
    def call_guarded(*args, **kwargs):
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        # Rules and targets name top-level arguments, so those in **kwargs must not be nested.
        extra_args = bound.arguments.pop(keywords, {})
        tool_args = dict(**bound.arguments, **extra_args)
        run = current_run.get()
        call = {"run": run, "toolName": handler.__name__, "toolArgs": tool_args}
        names = list(tool_args)  # An approver's edit must give exactly these parameters.
        call["inputSchema"] = {"type": "object", "required": names, "maxProperties": len(names)}
        answer = send_request("/v1/authorize", call)
        while answer["decision"] == "escalate":
            tenant = {"tenantId": run["tenantId"]} if run.get("tenantId") else {}
            query = urllib.parse.urlencode({"waitSeconds": 60, **tenant})
            status = send_request(f"/v1/requests/{answer['requestId']}?{query}")["status"]
            if status in ("expired", "cancelled"):
                raise Refused(f"The request for approval is {status}.")
            if status != "pending":
                answer = send_request("/v1/authorize", call)
        if answer["decision"] != "allow":
            raise Refused(answer["message"])
        notice = answer.get("notice")
        if notice:
            for name, value in answer["toolArgs"].items():
                (extra_args if name in extra_args else bound.arguments)[name] = value

        def complete_call(**outcome):
            completion = send_request("/v1/complete", {"executionId": answer["executionId"], **outcome})
            if completion["decision"] != "allow":
                raise Refused(completion["message"]) from None

        try:
            result = handler(*bound.args, **bound.kwargs, **extra_args)
        except Exception as error:
            complete_call(error=f"{error!r}\n{error}")  # Each may have text that the other omits.
            if notice:
                raise RuntimeError(f"{notice}\n{error}") from error
            raise
        complete_call(result=result)
        return {"gateResult": result, "gateNotice": notice} if notice else result

    return call_guarded
