      * PARAMETERS OF THE DISCOUNT ROUTINE.
       01  DISCOUNT-PARMS.
           05  DP-CUSTOMER-CLASS   PIC X.
               88  DP-WHOLESALE    VALUE 'W'.
               88  DP-TRADE        VALUE 'T'.
           05  DP-QUANTITY         PIC 9(3).
           05  DP-AMOUNT           PIC S9(7)V99 COMP-3.
           05  DP-DISCOUNT         PIC S9(7)V99 COMP-3.
