       IDENTIFICATION DIVISION.
       PROGRAM-ID. INVOICE.
      * PRINTS ONE INVOICE. SYSIN HOLDS AN ORDER HEADER, THEN AS MANY
      * ORDER LINES AS THE HEADER SAYS. RC 4 = NOTHING TO BILL.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  ORDER-HEADER.
           05  OH-ORDER-NO         PIC 9(6).
           05  OH-CUSTOMER         PIC X(20).
           05  OH-CLASS            PIC X.
           05  OH-TAX-EXEMPT       PIC X.
               88  OH-EXEMPT       VALUE 'Y'.
           05  OH-LINE-COUNT       PIC 9.
       01  ORDER-LINE.
           05  OL-ITEM             PIC X(8).
           05  OL-QUANTITY         PIC 9(3).
           05  OL-UNIT-PRICE       PIC 9(4)V99.
       01  DETAIL-LINE.
           05  DL-ITEM             PIC X(8).
           05  FILLER              PIC X VALUE SPACE.
           05  DL-QUANTITY         PIC ZZ9.
           05  FILLER              PIC X VALUE SPACE.
           05  DL-AMOUNT           PIC Z,ZZZ,ZZ9.99.
           05  FILLER              PIC X(6) VALUE ' LESS '.
           05  DL-DISCOUNT         PIC Z,ZZ9.99.
       01  WS-TOTALS               COMP-3.
           05  WS-GOODS            PIC S9(9)V99 VALUE 0.
           05  WS-TAX              PIC S9(9)V99 VALUE 0.
           05  WS-FREIGHT          PIC S9(3)V99 VALUE 0.
       01  WS-AMOUNT-OUT           PIC $$$,$$$,$$9.99.
       COPY DISCPARM.
       PROCEDURE DIVISION.
       0000-MAIN.
           ACCEPT ORDER-HEADER
           IF OH-LINE-COUNT = 0
               DISPLAY 'ORDER ' OH-ORDER-NO ' HAS NO LINES'
               MOVE 4 TO RETURN-CODE
               STOP RUN
           END-IF
           DISPLAY 'INVOICE ' OH-ORDER-NO ' ' OH-CUSTOMER
           PERFORM 1000-ORDER-LINE OH-LINE-COUNT TIMES
           PERFORM 2000-TOTALS
           STOP RUN.
       1000-ORDER-LINE.
           ACCEPT ORDER-LINE
           MOVE OH-CLASS TO DP-CUSTOMER-CLASS
           MOVE OL-QUANTITY TO DP-QUANTITY
           MULTIPLY OL-QUANTITY BY OL-UNIT-PRICE GIVING DP-AMOUNT
           CALL 'discount' USING DISCOUNT-PARMS
           COMPUTE WS-GOODS = WS-GOODS + DP-AMOUNT - DP-DISCOUNT
           MOVE OL-ITEM TO DL-ITEM
           MOVE OL-QUANTITY TO DL-QUANTITY
           MOVE DP-AMOUNT TO DL-AMOUNT
           MOVE DP-DISCOUNT TO DL-DISCOUNT
           DISPLAY DETAIL-LINE.
       2000-TOTALS.
           IF NOT OH-EXEMPT
               COMPUTE WS-TAX ROUNDED = WS-GOODS * 0.0825
           END-IF
           IF WS-GOODS < 250
               MOVE 14.50 TO WS-FREIGHT
           END-IF
           MOVE WS-GOODS TO WS-AMOUNT-OUT
           DISPLAY 'GOODS      ' WS-AMOUNT-OUT
           MOVE WS-TAX TO WS-AMOUNT-OUT
           DISPLAY 'SALES TAX  ' WS-AMOUNT-OUT
           MOVE WS-FREIGHT TO WS-AMOUNT-OUT
           DISPLAY 'FREIGHT    ' WS-AMOUNT-OUT
           ADD WS-GOODS WS-TAX WS-FREIGHT GIVING WS-AMOUNT-OUT
           DISPLAY 'AMOUNT DUE ' WS-AMOUNT-OUT.
