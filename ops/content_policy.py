"""What a browser may load and run. docs/security.md explains the choices."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

PAGE_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' data:",  # QR codes.
        "connect-src 'self'",
        "worker-src 'self'",
        "manifest-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)
# A worker obeys the policy that came with its own script, and a page ignores its scripts' policies.
# So workers can compile WebAssembly, and pages cannot.
WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"
PERMISSIONS = "camera=(self), microphone=(), geolocation=(), payment=()"


class ContentPolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_debug_page = settings.DEBUG and response.status_code in (404, 500)
        if not is_debug_page:
            response["Content-Security-Policy"] = PAGE_POLICY
        response["Permissions-Policy"] = PERMISSIONS
        return response
