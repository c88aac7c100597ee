from django import template

from training.luck.trends import trends_of

register = template.Library()
register.simple_tag(trends_of)


@register.filter
def signed(number: float, decimals: int = 0) -> str:
    if not round(number, decimals):
        return "0"
    return f"{number:+,.{decimals}f}".replace("-", "−")
