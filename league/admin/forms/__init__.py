"""The admin's forms and fields."""
