function pin = stranger(account)
pin = account.pin;
end
