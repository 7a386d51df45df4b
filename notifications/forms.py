import re

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from notifications.models import MAX_ENDPOINT_LENGTH


class SubscriptionForm(forms.Form):
    """Validates the push subscription that a browser sends, none of which is trusted."""

    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.RegexField(r"\A[\w-]{87}=?\Z", max_length=88)
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z", max_length=24)

    def clean_endpoint(self) -> str:
        # Match the whole URL, so that no URL parser can read a different host from it.
        endpoint: str = self.cleaned_data["endpoint"]
        if not re.fullmatch(rf"https://(?:{settings.PUSH_SERVICES})/[!-\[\]-~]*", endpoint):
            raise forms.ValidationError(_("This site cannot send alerts to this browser."))
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError as error:
            raise forms.ValidationError(_("This browser’s key could not be read.")) from error
        return key
