from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy

from league.accounts.sign_in import organiser_called


class AccountForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=150,
        widget=forms.TextInput(
            {"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}
        ),
        help_text=gettext_lazy("One word, to sign in with."),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=gettext_lazy("Eight characters or more."),
    )


class SignInForm(AdminAuthenticationForm):
    error_messages = {
        "invalid_login": gettext_lazy(
            "That name and password do not fit. The password minds the letter case."
        ),
        "inactive": gettext_lazy(
            "Your sign-in has been switched off. Another organiser can switch it on again."
        ),
    }

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["username"].label = gettext_lazy("Your name")

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only the right password learns that an organiser is switched off."""
        user = organiser_called(self.cleaned_data["username"])
        if user and not user.is_active and user.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(self.error_messages["inactive"], code="inactive")
        return super().get_invalid_login_error()
